"""One object's fields in one account, and how a record's properties become a row and back."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import tzinfo
from typing import Literal

from adapters.crms.connector import CrmObject, Field, PastValue, Row, Value
from adapters.crms.hubspot import owners
from adapters.crms.hubspot.api import Json
from adapters.crms.hubspot.objects import MERGED, ObjectType, Properties, Standard
from adapters.crms.hubspot.pipelines import Pipelines
from adapters.crms.hubspot.values import UNFIT, Codec, choice, codec, moment
from adapters.crms.wire import Rejected, SchemaChanged

_TRACKED: dict[str, Literal["stage", "amount", "close_date"]] = {
    "dealstage": "stage",
    "amount": "amount",
    "closedate": "close_date",
}


class Layout:
    def __init__(self, of: ObjectType, definitions: list[Json], pipelines: Pipelines, zone: tzinfo) -> None:
        self.type, self.pipelines = of, pipelines
        self.fields: dict[str, Field] = {}
        self._codecs: dict[str, Codec] = {}
        defined = {each["name"]: each for each in definitions if not each.get("archived")}
        for name, standard in _chosen(of, defined).items():
            self._add(defined[name], standard, zone)
        self._derived = [each for each in of.derived if all(name in defined for name in each.sources)]
        self.fields |= {each.field.key: each.field for each in self._derived}
        sources = [name for each in self._derived for name in each.sources]
        self.properties = list(dict.fromkeys([*self._codecs, *sources, *({MERGED} & defined.keys())]))
        self.history = [name for name in of.history if name in self._codecs]
        self._readers = [(name, each.read) for name, each in self._codecs.items()]

    def _add(self, definition: Json, standard: Standard, zone: tzinfo) -> None:
        name = definition["name"]
        if name == self.type.stage:
            order = tuple(stage.name for stage in self.pipelines.stages)
            made = replace(choice(self.pipelines.names), choices=order)
        elif name == "pipeline" and self.type.stage:
            made = choice(self.pipelines.labels)
        else:
            made = codec(definition, zone, standard.type)
        is_fixed = definition.get("calculated") or definition.get("modificationMetadata", {}).get(
            "readOnlyValue"
        )
        self._codecs[name] = made
        self.fields[name] = Field(
            name,
            standard.label or definition["label"].strip() or name,
            made.type,
            standard.means,
            made.choices,
            writable=standard.writable and not is_fixed,
            sensitive=definition.get("dataSensitivity", "non_sensitive") != "non_sensitive",
            leads_to=owners.OBJECT.key if made.type == "link" else None,
        )

    def require(self, of: CrmObject) -> None:
        """That the fields are still as the caller knows them."""
        links = {link.means for link in self.type.links}
        for known in of.fields:
            now = self.fields.get(known.key)
            if known.key in links or (now and (now.type, now.choices) == (known.type, known.choices)):
                continue
            change = "has other choices" if now and now.type == known.type else "has another type"
            raise SchemaChanged(
                f"A property of {of.label.lower()} in HubSpot {change if now else 'was removed'}. "
                "Run `salescoach sync` to read the fields again."
            )

    def row(self, properties: Properties) -> Row:
        """Raises one of UNFIT if a property is missing, or not of its type."""
        row: Row = {name: read(text) if (text := properties[name]) else None for name, read in self._readers}
        for each in self._derived:
            row[each.field.key] = each.read(properties)
        return row

    def untidy_row(self, properties: Properties) -> Row:
        """HubSpot keeps a value when its option is removed, or its property's type is changed."""
        row: Row = {name: self.value(name, properties.get(name)) for name in self._codecs}
        for each in self._derived:
            row[each.field.key] = None
            with suppress(*UNFIT):
                row[each.field.key] = each.read(properties)
        return row

    def value(self, name: str, text: str | None) -> Value:
        if name not in self._codecs:
            return text or None
        try:
            return self._codecs[name].read(text) if text else None
        except UNFIT:
            return text if self._codecs[name].type == "choice" else None

    def past(self, record: Json) -> Iterator[PastValue]:
        """Oldest first. A stage that has since been deleted has no name, and is left out."""
        for name, versions in (record.get("propertiesWithHistory") or {}).items():
            for each in reversed(versions):
                text = each.get("value")
                if name != self.type.stage or text in self.pipelines.names:
                    value = self.value(name, text)
                    yield PastValue(record["id"], moment(each["timestamp"]), _TRACKED[name], value)

    def written(self, values: Row, before: Properties) -> dict[str, str]:
        """The properties that give a record these values."""
        derived = {each.field.key: each.write for each in self._derived if each.write}
        written: dict[str, str] = {}
        for key, value in values.items():
            if not self.fields[key].writable:
                raise Rejected(f"HubSpot does not let {self.fields[key].label} be changed from here.", (key,))
            if key == self.type.stage:
                pipeline, written[key] = self.pipelines.place(str(value), before.get("pipeline"), key)
                written |= {"pipeline": pipeline} if "pipeline" in self.fields and not before.get(key) else {}
            elif key not in derived:
                written[key] = self._text(self.fields[key], value)
        for key in derived.keys() & values.keys():
            written |= derived[key](values[key], {**before, **written})
        return written

    def _text(self, field: Field, value: Value) -> str:
        try:
            return "" if value in (None, "") else self._codecs[field.key].write(value)
        except (*UNFIT, TypeError, AttributeError):
            wanted = f"one of: {', '.join(field.choices)}" if field.choices else f"a {field.type}"
            raise Rejected(f'{field.label} cannot be "{value}". It takes {wanted}.', (field.key,)) from None


def _chosen(of: ObjectType, defined: Mapping[str, Json]) -> dict[str, Standard]:
    """The few of HubSpot's own that a sales team asks about, and all that the company has added."""
    chosen = {name: standard for name, standard in of.standard.items() if name in defined}
    taken = {*chosen, "id", *(each.field.key for each in of.derived), *(link.means for link in of.links)}
    own = [
        each
        for name, each in defined.items()
        if not (each.get("hubspotDefined") or each.get("hidden") or name.startswith("hs_") or name in taken)
    ]
    chosen |= {each["name"]: Standard() for each in own}
    for means, labels in of.by_label.items():
        words = (each for each in own if each["type"] in ("string", "enumeration"))
        if named := next((each for each in words if each["label"].strip().casefold() in labels), None):
            chosen = {name: Standard() if each.means == means else each for name, each in chosen.items()}
            chosen[named["name"]] = Standard(means)
    return chosen
