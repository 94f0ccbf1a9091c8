"""A catalog that calls a column of text a date or a number, and does not say how it is written."""

import logging
import re
from contextlib import suppress

from sqlglot import exp

from agent.core.errors import InputRefused
from agent.crm.catalog import Catalog, Kind
from agent.crm.database import Cell, Database
from agent.crm.own_database.contents import Contents, contents_of, is_plain, settled, what_to_do
from agent.crm.own_database.known_names import meant_kind
from agent.crm.own_database.samples import Samples
from agent.crm.own_database.structure import SourceColumn

log = logging.getLogger(__name__)

_CONVERTED = ("date", "timestamp", "number", "integer")


def as_stored(catalog: Catalog, database: Database) -> Catalog:
    """Such a column is converted as a draft's would be, or else hidden: as it is, its totals are wrong."""
    stated = catalog.model_dump(exclude_unset=True)
    for table in catalog.queryable:
        for name, contents in settled(_kept_as_text(catalog, table, database)).items():
            entry = stated["tables"][table]["columns"][name]
            if len(contents.spellings) == 1:
                entry |= {"type": contents.kind, "written": contents.spellings[0]}
            else:
                log.warning("%s.%s is hidden for now, as it %s", table, name, what_to_do(contents))
                entry["hidden"] = True
    return Catalog.model_validate(stated)


def _kept_as_text(catalog: Catalog, table: str, database: Database) -> dict[str, Contents]:
    entry, dialect = catalog.tables[table], database.dialect
    samples = Samples(database, entry.source or exp.table_(table, quoted=True).sql(dialect))
    found: dict[str, Contents] = {}
    for name, column in entry.queryable.items():
        kind = column.type if "type" in column.model_fields_set else meant_kind(table, name)
        if kind not in _CONVERTED or column.written or name in (*entry.key, *entry.joins):
            continue
        sql = column.source or exp.column(name, quoted=True).sql(dialect)
        with suppress(InputRefused):  # SQL that fails gives no figure at all
            if any(_is_spelt(value, kind) for value in samples.first(sql)):
                contents = contents_of(samples, sql, SourceColumn(name, "text"), kind)
                found |= {name: contents} if contents and not contents.plain else {}
    return found


def _is_spelt(value: Cell, kind: Kind) -> bool:
    """A day where a moment was expected, or the reverse, is compared rightly as it is."""
    alike: tuple[Kind, ...] = ("date", "timestamp") if kind in ("date", "timestamp") else (kind,)
    has_digits = isinstance(value, str) and re.search("[1-9]", value)
    return bool(has_digits) and not any(is_plain(value, each) for each in alike)
