"""One object's rows, as the importer takes them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from tempfile import TemporaryFile
from typing import Any

from adapters.crms.connector import CrmObject, FieldType, Row
from agent.crm.catalog import Kind
from agent.crm.fields import TABLES, Unit
from agent.crm.importing.choices import Choices
from agent.crm.importing.currencies import code_of
from agent.crm.importing.declared import Declared
from agent.crm.importing.definitions import unscaled
from agent.crm.importing.feeds import Feed
from agent.crm.importing.layout import IGNORE, Layout
from agent.crm.importing.report import OnProgress
from agent.crm.importing.sheets import Sheet
from agent.crm.importing.vocabulary import kinds
from agent.text.terms import squash
from bot.refreshing.sync.connection import Connection, Mapped
from bot.refreshing.sync.mapping import unit_of
from bot.refreshing.sync.recognition import is_detail

_KINDS: dict[FieldType, Kind] = {
    "text": "text",
    "choice": "text",
    "number": "number",
    "money": "number",
    "percent": "number",
    "boolean": "boolean",
    "date": "date",
    "moment": "timestamp",
}
_UNITS: dict[FieldType, Unit] = {"money": "money", "percent": "percent"}
_ALSO_KEPT = (None, "forecast_category")  # which helps to read a deal, and has no column of ours
_FILLED_BY_ITSELF = ("currency", "opened_on", "created_on", "modified")


def declared_in(of: CrmObject, mapped: Mapped) -> dict[str, Declared]:
    """The company's own fields, by their keys in the object."""
    return {
        it.key: Declared(
            f"{of.key}.{it.key}",
            unscaled(it.label) if it.key in mapped.scales else it.label,
            _KINDS[it.type],
            it.choices,
            it.sensitive,
            it.writable,
            _UNITS.get(it.type),
            it.currency,
        )
        for it in (of.fields if mapped.kind in TABLES else ())
        if it.type in _KINDS
        and not is_detail(of, it)
        and (it.writable or squash(it.label) not in kinds()["opportunities"].fields["modified"])
        and mapped.chosen.get(it.key) != IGNORE
        and mapped.means.get(it.key) in _ALSO_KEPT
    }


@dataclass(frozen=True)
class Reading:
    """What holds for every object of one sync."""

    connection: Connection
    zone: tzinfo | None
    spools: ExitStack
    progress: OnProgress = lambda progress: None
    asks: bool = False  # someone is there to say what a stage means
    stages: Mapping[str, str] = field(default_factory=dict)  # what they have said this time
    renamed: str | None = "new"


class Feeder:
    def __init__(
        self, reading: Reading, of: CrmObject, mapped: Mapped, without: Collection[str] = ()
    ) -> None:
        """`without` are fields of ours that these rows say nothing of."""
        connection, labels = reading.connection, {each.key: each.label for each in of.fields}
        self._kind, self._currency = mapped.kind, connection.schema.currency
        self._keys = {field: key for key, field in mapped.means.items() if field not in without}
        self._telling = [key for field, key in self._keys.items() if field not in _FILLED_BY_ITSELF]
        if of.kind or mapped.kind != "people":  # a row in a table of people is not what an owner's cell names
            self._keys["id"] = "id"
        self._outcomes = _stated_outcomes(connection) if mapped.kind == "opportunities" else {}
        self._lacks_flags = bool(self._outcomes) and self._keys.keys().isdisjoint(("is_closed", "is_won"))
        fields = [*self._keys, *(("is_closed", "is_won") if self._lacks_flags else ())]
        header = [labels.get(self._keys.get(field, ""), field) for field in fields]
        sheet = replace(Sheet.unread(of.label, header), names=[], excused=[], asks=reading.asks)
        stages = self._outcomes | connection.stages | dict(reading.stages)
        said = {labels[key]: field for key, field in mapped.chosen.items() if key in labels}
        choices = Choices(mapped.kind, said, connection.dates, stages=stages, renamed=reading.renamed)
        layout = Layout(sheet, kinds()[mapped.kind], {field: at for at, field in enumerate(fields)}, choices)
        self._custom = declared_in(of, mapped)
        self._scales = [mapped.scales.get(key) for key in self._custom]
        scales = {mapped.means[key]: scale for key, scale in mapped.scales.items() if key in mapped.means}
        sign = None if of.kind else unit_of(labels.get(self._keys.get("amount", ""), "")).sign
        spool = reading.spools.enter_context(TemporaryFile())  # noqa: SIM115
        declared, currency = list(self._custom.values()), code_of(sign, self._currency)
        self.feed = Feed(layout, spool, reading.zone, declared, scales, currency, reading.progress)

    def is_blank(self, row: Row) -> bool:
        """As the rows are with which a new table begins."""
        return not any(map(row.get, self._telling))

    def add(self, rows: Sequence[Row]) -> None:
        if not rows:
            return
        keys = (*self._keys.values(), *self._custom)
        columns = list(zip(*(tuple(map(row.get, keys)) for row in rows), strict=True))
        cells: dict[str, Sequence[Any]] = dict(zip(self._keys, columns, strict=False))
        if self._lacks_flags:
            outcomes = list(map(self._outcomes.get, cells.get("stage", [""] * len(rows))))
            cells["is_closed"] = [each and each != "open" for each in outcomes]
            cells["is_won"] = [each == "won" for each in outcomes]
        if "converted_amount" in cells:
            cells.setdefault("converted_currency", [self._currency] * len(rows))
        if self._kind == "conversations" and "is_done" in cells:  # only a no makes one planned
            cells["is_done"] = [True if each is None else each for each in cells["is_done"]]
        own = [
            tuple(round(it * scale, 2) if isinstance(it, int | float) else it for it in its) if scale else its
            for its, scale in zip(columns[len(self._keys) :], self._scales, strict=True)
        ]
        self.feed.add([str(row["id"]) for row in rows], cells, own)


def _stated_outcomes(connection: Connection) -> dict[str, str]:
    """Of the stages whose name means the same in every pipeline."""
    outcomes = defaultdict(set)
    for stage in connection.schema.stages:
        outcomes[stage.name].add(stage.outcome)
    return {name: only for name, its in outcomes.items() if len(its) == 1 and (only := its.pop())}
