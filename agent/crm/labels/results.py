"""The model's own results, made fit for people whatever it called their columns."""

from dataclasses import replace

from agent.crm.database import Cell, Result
from agent.crm.labels import Labels, column_heading, in_words, summary_heading, usual_format
from agent.crm.labels.lineage import Lineage, Origin, lineage_of
from agent.crm.lookup import Lookup
from agent.crm.reader import Crm
from agent.crm.stages import read_funnel
from agent.text.language import Language

_STAGE = Origin("opportunities", "stage")


def labels_of(result: Result, crm: Crm, language: Language) -> Labels:
    return _labels(result, lineage_of(result, crm.catalog, crm.database.dialect), language)


def ordered_and_labelled(result: Result, lookup: Lookup, language: Language) -> tuple[Result, Labels]:
    lineage = lineage_of(result, lookup.crm.catalog, lookup.crm.database.dialect)
    return _in_funnel_order(result, lineage, lookup), _labels(result, lineage, language)


def _labels(result: Result, lineage: Lineage, language: Language) -> Labels:
    origins = dict(zip(result.columns, lineage.origins, strict=True))
    return Labels(
        {name: _heading(name, origin, language) for name, origin in origins.items()},
        {name: origin.unit for name, origin in origins.items() if origin.unit},
    )


def _in_funnel_order(result: Result, lineage: Lineage, lookup: Lookup) -> Result:
    """Totals by stage that were asked for in no order, or in the alphabet's."""
    if _STAGE not in lineage.origins or not lineage.is_grouped or lineage.is_limited or result.truncated:
        return result
    if lineage.ordered_by != lineage.origins[: len(lineage.ordered_by)] or any(
        each.summary for each in lineage.ordered_by
    ):
        return result
    at, funnel = lineage.origins.index(_STAGE), read_funnel(lookup)
    firsts: dict[tuple[Cell, ...], int] = {}  # what is named before the stage, such as a rep, stays together
    before = [n for n in range(at) if not lineage.origins[n].summary]

    def place(row: tuple[Cell, ...]) -> tuple[int, int]:
        return firsts.setdefault(tuple(row[n] for n in before), len(firsts)), funnel.place(row[at])

    return replace(result, rows=tuple(sorted(result.rows, key=place)))


def _heading(name: str, origin: Origin, language: Language) -> str:
    source = origin.label or (column_heading(origin.column, language, origin.table) if origin.column else "")
    is_summary = origin.summary == "count" or (source and origin.summary)
    described = summary_heading(origin.summary, source, language) if is_summary else source
    is_unnamed = "(" in name.split(" ")[0] or name.lower() in (origin.summary, "?column?")
    if described and (is_unnamed or (name.lower() == origin.column and not origin.summary)):
        return described
    # Our own `won` is a count, and the model's may be an amount.
    is_as_usual = usual_format(name) in (origin.unit, "hidden")
    heading = column_heading(name, language) if is_as_usual else in_words(name, language)
    is_foreign = language == "zh" and heading.isascii() and name.islower()
    return described if is_foreign and described else heading
