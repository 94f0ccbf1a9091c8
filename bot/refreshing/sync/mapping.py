"""Which of a CRM's objects and fields is which here, at first and after each change to them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from adapters.crms.connector import CrmObject, Schema
from agent.core.errors import InputRefused
from agent.crm.importing.choices import OTHERS, Choices, check
from agent.crm.importing.layout import IGNORE, MONEY, Layout
from agent.crm.importing.messages import Message, either, in_language
from agent.crm.importing.sheets import Sheet
from agent.crm.importing.vocabulary import kinds
from agent.text.amounts import Unit
from agent.text.terms import fold, squash
from bot.refreshing.options import Options
from bot.refreshing.sync.connection import Connection, Mapped
from bot.refreshing.sync.messages import say
from bot.refreshing.sync.recognition import KINDS, asked_for, implied, recognise

_PLAIN = ("region", "industry", "product", "loss_reason", "next_step")

Said = dict[str, tuple[str, dict[str, str]]]  # by object: its kind, and what was chosen for its fields


def map_anew(
    earlier: Connection, schema: Schema, options: Options, tables: Mapping[str, str], notes: list[str]
) -> Connection:
    """For `connect`. What was chosen before holds, unless the options say otherwise."""
    Choices(stages=options.stages, dates=options.dates)  # which checks them
    named = _named_tables(schema, tables)
    skipped = {*earlier.skipped} - named.keys() | {key for key, kind in named.items() if kind == IGNORE}
    said = {key: it for key, it in _followed(earlier, schema).items() if named.get(key, it[0]) == it[0]}
    for of in sorted(schema.objects, key=lambda of: of.key not in named):
        if of.key in skipped:
            said.pop(of.key, None)
        elif of.key not in said:
            try:
                found = recognise(of, named.get(of.key), asked_for(of, options.columns))
            except InputRefused as refusal:
                if of.key in named:
                    raise _naming_our_option(refusal) from None
                notes.append(say("table_left_out", name=of.label))
                continue
            if found[0] not in KINDS:
                notes.append(say("unsynced_kind", name=of.label, kind=found[0]))
            elif of.key in named or all(kind != found[0] for kind, _ in said.values()):
                said[of.key] = found
            else:  # a second table of one kind is often a copy of the first
                notes.append(say("second_table", name=of.label, kind=found[0]))
    _take_pairs(schema, said, options.columns)
    stages = {word: status for word, status in (earlier.stages | options.stages).items() if word != OTHERS}
    chosen = replace(
        earlier, stages=stages, dates=options.dates or earlier.dates, skipped=tuple(sorted(skipped))
    )
    return _settled(chosen, schema, said, notes)


def map_again(earlier: Connection, schema: Schema, notes: list[str]) -> Connection:
    """For a sync. A table that is new is not read until an admin connects again."""
    return _settled(earlier, schema, _followed(earlier, schema), notes)


def unit_of(label: str) -> Unit:
    """As in 金额（万元） or Amount (USD)."""
    sheet = Sheet.unread("", [label])
    return Layout(sheet, kinds()["opportunities"], {"amount": 0}, Choices()).header_unit("amount")


def _named_tables(schema: Schema, tables: Mapping[str, str]) -> dict[str, str]:
    named = {}
    for name, kind in tables.items():
        of = next((each for each in schema.objects if fold(name) in map(fold, (each.label, each.key))), None)
        if of is None:
            raise InputRefused(say("no_table", name=name, names=", ".join(it.label for it in schema.objects)))
        check("--table", kind, (*([of.kind] if of.kind else KINDS), IGNORE))
        named[of.key] = kind
    return named


def _followed(earlier: Connection, schema: Schema) -> Said:
    """By key. A column that was deleted and made again is known by its label."""
    said, before = {}, {of.key: of for of in earlier.schema.objects}
    for of in (each for each in schema.objects if each.key not in earlier.skipped):
        if mapped := earlier.mapped.get(of.key):
            labels = {each.key: each.label for each in before[of.key].fields}
            keys = {each.key for each in of.fields}
            new = {each.label: each.key for each in of.fields if each.key not in labels}
            now = {key: key if key in keys else new.get(labels.get(key, ""), key) for key in mapped.chosen}
            said[of.key] = mapped.kind, {now[key]: field for key, field in mapped.chosen.items()}
        elif of.kind:
            said[of.key] = of.kind, {}
    return said


def _take_pairs(schema: Schema, said: Said, columns: Mapping[str, str]) -> None:
    objects = [of for of in schema.objects if of.key in said]
    for pair in columns.items():
        used = False
        for of in objects:
            kind, chosen = said[of.key]
            for key, field in asked_for(of, dict([pair])).items():
                if field == IGNORE or (field in kinds()[kind].fields and field != "id"):
                    others = {it: meant for it, meant in chosen.items() if meant != field or meant == IGNORE}
                    said[of.key], used = (kind, others | {key: field}), True
        if not used:
            raise InputRefused(
                say("no_column", pair="=".join(pair), names=", ".join(it.label for it in objects))
            )


def _settled(earlier: Connection, schema: Schema, said: Said, notes: list[str]) -> Connection:
    kind_of, mapped = {key: kind for key, (kind, _) in said.items()}, {}
    for of in (each for each in schema.objects if each.key in said):
        kind, chosen = said[of.key]
        chosen = chosen | _namesakes(of, kind, chosen)
        means = _means(of, kind, chosen, kind_of)
        present = {"id", *means.values()}
        if missing := next((group for group in kinds()[kind].needs if present.isdisjoint(group)), None):
            notes.append(
                say("lacks_column", name=of.label, needed=either(missing), first=missing[0], crm=earlier.crm)
            )
        else:
            before = earlier.mapped.get(of.key) or Mapped(kind, {})
            mapped[of.key] = Mapped(kind, means, before.custom, dict(_scales(of, means, before)), chosen)
    if all(each.kind != "opportunities" for each in mapped.values()):
        reasons = " ".join(map(str, (*schema.notes, *notes)))
        raise InputRefused(say("no_deals", crm=earlier.title, reasons=reasons or say("name_the_table")))
    return replace(earlier, schema=schema, mapped=mapped)


def _means(of: CrmObject, kind: str, chosen: Mapping[str, str], kind_of: Mapping[str, str]) -> dict[str, str]:
    """Each field of ours comes from one of theirs: the chosen one, or else the first that says so."""
    said = {each.key: chosen[each.key] for each in of.fields if each.key in chosen}
    stated = {each.key: each.means for each in of.fields if each.means and each.means != "id"}
    sources: dict[str, str] = {}
    others = stated if of.kind else implied(of, kind, said, kind_of)
    for key, field in (*said.items(), *(each for each in others.items() if each[0] not in said)):
        if field in kinds()[kind].fields:
            sources.setdefault(field, key)
    return {key: field for field, key in sources.items()}


def _namesakes(of: CrmObject, kind: str, chosen: Mapping[str, str]) -> dict[str, str]:
    """A company's own "Region" is what its people mean by that word, so it fills our column of that name."""
    free = {
        squash(field): field for field in _PLAIN if field in kinds()[kind].fields.keys() - chosen.values()
    }
    plain = (it for it in of.fields if it.type in ("text", "choice") and it.means in (None, *_PLAIN))
    own = sorted((it for it in plain if not (it.sensitive or it.key in chosen)), key=lambda it: not it.means)
    return {it.key: field for it in own if (field := free.pop(squash(it.label), ""))}


def _scales(of: CrmObject, means: Mapping[str, str], before: Mapped) -> Iterator[tuple[str, float]]:
    """A new label that names no unit leaves the numbers under it what they were."""
    for field in (each for each in of.fields if not each.means):
        unit = unit_of(field.label)
        is_own = field.key not in means and field.type in ("number", "money")
        is_plain = field.type == "number" and not unit.sign and field.label.isascii()  # as in Length (m)
        if means.get(field.key) not in MONEY and (not is_own or (is_plain and unit.scale)):
            continue
        if scale := unit.scale if any(unit) else before.scales.get(field.key):
            yield field.key, scale


def _naming_our_option(refusal: InputRefused) -> InputRefused:
    return InputRefused(
        Message.of(lambda language: in_language(refusal, language).replace("--kind", "--table"))
    )
