"""A Base's tables as objects, and what its admin should know of them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from adapters.crms.connector import CrmObject, Schema
from adapters.crms.feishu_base.api import BATCH_ROWS, PAGE_ROWS, Api, Json
from adapters.crms.feishu_base.columns import Column, Type, columns_of, typed_by
from adapters.crms.feishu_base.refusals import LET_IT_MANAGE
from adapters.crms.wire import Denied


@dataclass
class _Table:
    id: str
    name: str
    columns: list[Column]
    sample: list[Json]
    total: int

    def as_object(self, currency: str | None) -> CrmObject:
        fields = (field for column in self.columns for field in column.fields(currency))
        return CrmObject(self.id, self.name, None, tuple(fields))


def describe(api: Api, first_table: str | None) -> Schema:
    may_hide = api.settings(afresh=True).has_advanced_permissions
    listed = sorted(api.tables(), key=lambda table: table["table_id"] != first_table)
    tables = [_look_at(api, table["table_id"], table["name"]) for table in listed]
    if not tables or (may_hide and not any(table.sample for table in tables)):
        raise Denied(f"The Base shows the app no {'rows' if tables else 'tables'}. {LET_IT_MANAGE}")
    by_table = {table.id: {column.id: column for column in table.columns} for table in tables}
    for table in tables:
        table.columns = [
            typed_by(column, table.sample, by_table.get(next(iter(column.sources), table.id), {}))
            for column in table.columns
        ]
    codes = Counter(each.currency for table in tables for each in table.columns if each.field_type == "money")
    currency = max(codes, key=codes.__getitem__, default=None)
    objects = tuple(table.as_object(currency) for table in tables)
    return Schema(objects, currency=currency, notes=tuple(_notes(tables, may_hide)))


def _look_at(api: Api, table: str, name: str) -> _Table:
    columns, page = columns_of(api, table), next(api.search(table, {}, BATCH_ROWS))
    return _Table(table, name, columns, page["items"], page["total"])


def _notes(tables: list[_Table], may_hide: bool) -> Iterator[str]:
    if may_hide:
        yield f"This Base has advanced permissions, and may hide rows from the app. {LET_IT_MANAGE}"
    people: list[Json] = []
    for table in tables:
        names = [column.name for column in table.columns if column.type == Type.PERSON]
        people += [one for row in table.sample for name in names for one in row["fields"].get(name) or ()]
        if table.total > PAGE_ROWS and all(column.type != Type.MODIFIED_AT for column in table.columns):
            yield (
                f'Each change in "{table.name}" means reading all its {table.total:,} rows. '
                "Add a column of the type Last Modified Date (最后更新时间) to spare that."
            )
    if people and not any(person.get("email") for person in people):
        yield (
            "The Base gives no email addresses, so owners are matched to the roster by name. Add "
            "contact:user.email:readonly in the developer console, and publish a new version of the app."
        )
