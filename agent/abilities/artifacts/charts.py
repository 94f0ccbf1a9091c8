"""From a chart's spec and its query's rows to the whole Vega-Lite that is drawn."""

import json
import re
import textwrap
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations
from pathlib import Path
from typing import Any

from agent.abilities.artifacts import sentences
from agent.abilities.artifacts.specs import Channel, ChannelName, Chart, Guide, Layer, Sort
from agent.conversation.artifact import Artifact, printable
from agent.core.errors import InputRefused
from agent.crm.database import Cell, Result
from agent.crm.labels import Labels, words_for
from agent.crm.labels.sheet import Sheet, shown_as
from agent.text.display import money
from agent.text.language import Language, read_yaml

Json = dict[str, Any]

MAX_ROWS = 2_000
MAX_BANDS = 40  # along one axis: more cannot be read on a phone
WIDTH, HEIGHT = 310, 220  # of the plot, without its labels
BAND, BAND_LENGTH = 30, 210

_UNITS = ("money", "percent")
_COUNTS = ("count", "distinct")
_PLACES: tuple[ChannelName, ...] = ("x", "y")
_NUMBER_FORMAT = re.compile(r"money|percent|[-+ ]?\$?,?(\.\d)?~?[dfrs%]?")
_LABELLED_COLUMNS = 5
_TIME_FORMATS = {"year": "%Y", "yearquarter": "%Y Q%q", "yearmonth": "%Y-%m"}


@dataclass(frozen=True)
class Plot:
    chart: Chart
    rows: Result
    language: Language
    currency: str | None
    labels: Labels = field(default_factory=Labels)

    @classmethod
    def of(cls, chart: Chart, artifact: Artifact, language: Language, source: str = "") -> "Plot":
        rows = artifact.sources[source] if source else artifact.rows
        return cls(chart, rows, language, artifact.currency, artifact.labels_of(source))

    def vega_lite(self, title: str = "") -> Json:
        """Columns are renamed, since Vega-Lite reads dots in a name and copies names into expressions."""
        self._check()
        values = [
            {"row": place} | {f"c{n}": _plain(cell) for n, cell in enumerate(row)}
            for place, row in enumerate(self._table.rows)
        ]
        spec = self._layer(self.chart) | {"data": {"values": values}, **self._size()}
        if self.chart.layer:
            spec |= {"layer": list(map(self._layer, self.chart.layer)), "resolve": self.chart.resolve}
        elif bars := self._bars_to_label():
            self._label(spec, *bars)
        if title:
            lines = textwrap.wrap(printable(title), 40 if title.isascii() else 20)
            spec["title"] = {"text": lines, "subtitle": self._subtitle()}
        locale = {"number": {"decimal": ".", "thousands": ",", "grouping": [3], "currency": [self._sign, ""]}}
        config = theme() | {"locale": locale}
        return spec | {"config": config}

    @property
    def _sign(self) -> str:
        return money(0, self.currency).removesuffix("0")

    def _check(self) -> None:
        if not 0 < len(self.rows.rows) <= MAX_ROWS:
            raise InputRefused(f"A chart takes 1 to {MAX_ROWS:,} rows, and this has {len(self.rows.rows):,}.")
        if not all(layer.mark for layer in self.chart.layer or [self.chart]):
            raise InputRefused("Give the chart, or each of its layers, a `mark`.")
        if not any(channel.field for channel in self.chart.channels()):
            raise InputRefused(f"Give an `encoding` with fields from: {', '.join(self.rows.columns)}.")
        for channel in self.chart.channels():
            cells = self._cells(channel)
            counted = channel.aggregate in _COUNTS
            if channel.type == "quantitative" and not counted and any(isinstance(c, str) for c in cells):
                raise InputRefused(f"{channel.field} holds text, so it cannot be quantitative.")
            forms = (each.format or "" for each in (channel, channel.axis, channel.legend) if each)
            if self._type(channel) == "quantitative" and not all(map(_NUMBER_FORMAT.fullmatch, forms)):
                raise InputRefused(f"{channel.field} has an invalid format. Use money, percent or d3's.")
            if channel.type == "temporal" and not all(map(_is_day, cells)):
                raise InputRefused(f"{channel.field} does not hold dates. Make it ordinal.")
            if self._type(channel) == "nominal" and len(set(cells)) > MAX_BANDS:
                raise InputRefused(f"{channel.field} has over {MAX_BANDS} values. Query the top ones.")

    @cached_property
    def _table(self) -> Result:
        """The rows in people's words, after any fold, which is done here so that its keys are headings."""
        sheet = Sheet.of(self.rows, self.labels, self.language, self.currency)
        table = Result(tuple(each.name for each in sheet.columns), tuple(sheet.rows), self.rows.sql)
        if not self.chart.transform:
            return table
        fold = self.chart.transform[0]
        folded = [self._position(name, table) for name in fold.fold]
        rows = tuple((*row, sheet.headings[n], row[n]) for n in folded for row in table.rows)
        return Result((*table.columns, *fold.names), rows, table.sql)

    def _position(self, name: str, table: Result | None = None) -> int:
        """Of the column with this name, or this heading."""
        columns = (table or self._table).columns
        for names in (columns, tuple(self.labels.heading(each, self.language) for each in columns)):
            if name in names:
                return names.index(name)
        raise InputRefused(f"There is no field {name!r}. The columns are: {', '.join(columns)}.")

    def _cells(self, channel: Channel) -> list[Cell]:
        place = self._position(channel.field) if channel.field else None
        return [] if place is None else [row[place] for row in self._table.rows]

    def _heading(self, channel: Channel) -> str:
        if channel.title or not channel.field or channel.aggregate in _COUNTS:
            return channel.title or sentences(self.language)("count")
        return self.labels.heading(self._table.columns[self._position(channel.field)], self.language)

    def _format(self, channel: Channel) -> str:
        """The spec's, or else that of the columns that it draws."""
        if channel.format or not channel.field or channel.aggregate in _COUNTS:
            return channel.format or ""
        names = next((each.fold for each in self.chart.transform if channel.field == each.names[1]), None)
        drawn = (self._table.columns[self._position(name)] for name in names or [channel.field])
        units = {self.labels.formats.get(name, "") for name in drawn}
        return units.pop() if len(units) == 1 and units <= set(_UNITS) else ""

    def _type(self, channel: Channel) -> str:
        is_text = not channel.aggregate and any(isinstance(cell, str) for cell in self._cells(channel))
        return channel.type or ("temporal" if channel.timeUnit else "nominal" if is_text else "quantitative")

    def _is_band(self, channel: Channel | None) -> bool:
        return channel is not None and self._type(channel) in ("nominal", "ordinal")

    def _size(self) -> Json:
        down = (layer.encoding.get("y") for layer in (self.chart, *self.chart.layer))
        bands = max((len(set(self._cells(each))) for each in down if each and self._is_band(each)), default=0)
        grouped = 1.5 if "yOffset" in self.chart.encoding else 1
        height = min(bands, MAX_BANDS) * BAND * grouped
        return {"width": BAND_LENGTH, "height": height} if bands else {"width": WIDTH, "height": HEIGHT}

    def _subtitle(self) -> str:
        """Labelled bars have no axis to say what they measure."""
        bars = self._bars_to_label()
        measure = self._heading(self.chart.encoding[bars[1]]) if bars else ""
        cut = sentences(self.language)("cut", count=len(self.rows.rows)) if self.rows.truncated else ""
        return printable(" · ".join(filter(None, (measure, cut))))[:80]

    def _layer(self, layer: Layer) -> Json:
        mark = {"mark": layer.mark.model_dump(exclude_none=True)} if layer.mark else {}
        encoding = {name: self._channel(name, each) for name, each in layer.encoding.items()}
        if (slices := layer.encoding.get("theta")) and not slices.aggregate:
            encoding.setdefault("order", {"field": "row", "type": "quantitative"})
        return mark | {"encoding": encoding}

    def _channel(self, name: str, channel: Channel) -> Json:
        drawn = channel.model_dump(exclude_unset=True, exclude={"format", "axis", "legend", "title"})
        drawn["type"] = kind = self._type(channel)
        if channel.field:
            drawn["field"] = f"c{self._position(channel.field)}"
        if isinstance(channel.sort, Sort):
            drawn["sort"]["field"] = f"c{self._position(channel.sort.field)}"
        elif isinstance(channel.sort, list):
            words = words_for(channel.sort, self.language)
            drawn["sort"] = [words.get(each, each) for each in channel.sort]
        if self._is_band(channel):
            drawn.setdefault("sort", None)  # the query's order, not the alphabet's
        if channel.datum is not None:
            return drawn
        if name == "text":
            usual = {"money": "$,.0f", "percent": ".1~f"}.get(self._format(channel), channel.format)
            return drawn | ({"format": usual or ",.2~f"} if kind == "quantitative" else {})
        key, given = ("axis", channel.axis) if name in _PLACES else ("legend", channel.legend)
        hidden = key in channel.model_fields_set and given is None
        return drawn | {key: None if hidden else self._guide(name, channel, given or Guide())}

    def _guide(self, name: str, channel: Channel, given: Guide) -> Json:
        kind, form = self._type(channel), given.format or self._format(channel)
        title = given.title or self._heading(channel)
        is_folded = any(channel.field in fold.names for fold in self.chart.transform)
        is_named = given.title or channel.title or (kind == "quantitative" and not is_folded)
        guide: Json = {"title": printable(title) if is_named else None}
        if kind == "temporal":
            guide["format"] = form or _TIME_FORMATS.get(channel.timeUnit or "") or self._day_format(channel)
        elif kind != "quantitative":
            guide["labelExpr"] = "isValid(datum.value) ? datum.value : '–'"
            if name == "x" and (kind == "nominal" or not all(map(_is_period, self._cells(channel)))):
                labels = {str(cell) for cell in self._cells(channel)}  # none may be skipped
                crowded = max(len(each.encode()) for each in labels) * len(labels) > 48
                guide |= {"labelOverlap": False, "labelAngle": -40 if crowded else 0}
        elif channel.stack == "normalize":
            guide["format"] = ".0%"
        elif form and form not in _UNITS and "$" not in form:
            guide["format"] = form
        else:
            guide["labelExpr"] = self._brief(form or "")
        return guide

    def _day_format(self, channel: Channel) -> str:
        days = [str(cell) for cell in self._cells(channel) if cell]
        return "%m-%d" if len({day[:7] for day in days}) <= 3 and all(day[8:] for day in days) else "%Y-%m"

    def _brief(self, form: str) -> str:
        """An expression that writes 1200000 as 1.2M, or as 120万."""
        steps = "".join(
            f"abs(datum.value) >= {size} ? format(datum.value / {size}, ',.3~f') + '{unit}' : "
            for unit, size in sentences(self.language).entry("magnitudes").items()
        )
        before, after = self._sign * (form == "money" or "$" in form), "%" * (form == "percent")
        return f"{json.dumps(before)} + ({steps}format(datum.value, ',.3~f')) + '{after}'"

    def _bars_to_label(self) -> tuple[ChannelName, ChannelName] | None:
        """The axes of the names and of the values, if each row is one bar with room for its figure."""
        chart, encoding = self.chart, self.chart.encoding
        if not (chart.mark and chart.mark.type == "bar" and encoding.keys() == set(_PLACES)):
            return None
        for names, values in permutations(_PLACES):
            measure, bars = encoding[values], Counter(self._cells(encoding[names]))
            fits = values == "x" or len(bars) <= _LABELLED_COLUMNS
            as_queried = measure.field and not (measure.aggregate or measure.bin or self._is_band(measure))
            if self._is_band(encoding[names]) and as_queried and fits and set(bars.values()) == {1}:
                return names, values
        return None

    def _label(self, spec: Json, names: ChannelName, values: ChannelName) -> None:
        """Each figure is written as the table writes it, and so the axis can go."""
        measure = self.chart.encoding[values]
        form = (measure.axis and measure.axis.format) or self._format(measure)
        for row, cell in zip(spec["data"]["values"], self._cells(measure), strict=True):
            share = 100 * cell if "%" in form and isinstance(cell, int | float) else cell
            unit = "money" if "$" in form else "percent" if "%" in form else form
            row |= {"label": shown_as(unit, "", share, self.currency), "end": max(cell or 0, 0)}
        spec["encoding"][values]["axis"] = None
        beside = {"align": "left", "dx": 5} if values == "x" else {"baseline": "bottom", "dy": -4}
        labels = {values: {"field": "end", "type": "quantitative"}, "text": {"field": "label"}}
        spec["layer"] = [{"mark": spec.pop("mark")}, {"mark": {"type": "text", **beside}, "encoding": labels}]
        if isinstance(order := spec["encoding"][names]["sort"], str) and order.endswith(values):
            field = spec["encoding"][values]["field"]  # "-x" means a different field in each layer
            way = "descending" if order[0] == "-" else "ascending"
            spec["encoding"][names]["sort"] = {"field": field, "op": "max", "order": way}


def theme() -> Json:
    return dict(read_yaml(Path(__file__).with_name("theme.yml")))


def _plain(cell: Cell) -> Cell:
    return " ".join(printable(cell).split())[:200] if isinstance(cell, str) else cell


def _is_day(cell: Cell) -> bool:
    return cell is None or bool(re.match(r"\d{4}-\d\d", str(cell)))


def _is_period(cell: Cell) -> bool:
    return bool(re.match(r"\D{0,3}\d", str(cell)))
