"""Everything that the model is told, put together from the files beside this one."""

import calendar
import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from agent.conversation.events import Asker, Listing, Question
from agent.crm.catalog import Catalog, Column
from agent.crm.field_catalog import CustomColumn
from agent.crm.reader import Crm
from agent.skills import FIRST_SKILL, Skill
from agent.text.language import read_yaml

if TYPE_CHECKING:  # it brings LangChain, which a reader of these texts has no need of
    from agent.loop.state import TurnContext

LANGUAGE_NAMES = {"en": "English", "zh": "Simplified Chinese"}

_FOLDER = Path(__file__).parent
_SHOWN_ROWS = 15
SYSTEM_PROMPT = Template((_FOLDER / "system.md").read_text("utf-8"))


def nudge(key: str, **values: object) -> str:
    return str(read_yaml(_FOLDER / "nudges.yml")[key]).format(**values)


def system_prompt(active: Skill, turn: "TurnContext") -> str:
    """What never changes comes first, so that providers can cache it."""
    asker, overrides = turn.asker, turn.overrides
    examples = [f"-- {question}\n{sql}" for question, sql in turn.examples if active.name == FIRST_SKILL]
    return (overrides.system or SYSTEM_PROMPT).substitute(
        skills="\n".join(f"- {skill.name}: {skill.description}" for skill in turn.skills.values()),
        dialect=turn.crm.database.dialect,
        schema=_kept_schema(turn.crm, turn.crm.revision, tuple(turn.tables), overrides.deprecated),
        skill=active.name,
        instructions=overrides.instructions.get(active.name, active.instructions),
        name=as_data(asker.person.name),
        role=asker.person.role,
        person_id=asker.person.id,
        scope=_scope(asker),
        weekday=calendar.day_name[asker.today.weekday()],
        today=asker.today,
        currency=turn.currency or "a currency that the CRM does not name, so write no currency sign",
        fiscal_month=calendar.month_name[turn.fiscal_year_starts],
        language=LANGUAGE_NAMES[asker.language],
        background="".join(tagged(turn.background)),
        examples="\n\n".join([nudge("examples"), *examples]) if examples else "",
    )


def user_message(question: Question, shown: Iterable[Listing]) -> str:
    """The question, after what the person has seen in the thread and the model has not."""
    tables = [
        {"sql": each.result.sql, "columns": each.result.columns, "rows": each.result.rows[:_SHOWN_ROWS]}
        for each in shown
    ]
    return "".join(tagged({"shown_earlier": tables, "said_in_thread": question.overheard})) + question.text


def tagged(blocks: Mapping[str, object]) -> Iterator[str]:
    return (f"<{tag}>{as_data(data)}</{tag}>\n" for tag, data in blocks.items() if data)


def as_data(value: object) -> str:
    """JSON in which no text from a record can close the tag around it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("</", "<\\/")


@lru_cache(maxsize=256)
def _kept_schema(crm: Crm, _revision: str | None, names: tuple[str, ...], deprecated: frozenset[str]) -> str:
    return compact_schema(crm.catalog, names, deprecated)


def compact_schema(catalog: Catalog, names: Sequence[str], deprecated: Collection[str] = ()) -> str:
    tables = [describe_table(catalog, name, deprecated) for name in names]
    if left_out := len(catalog.queryable) - len(names):
        tables.append(nudge("more_tables", count=left_out))
    terms = (f"{term}: {meaning}" for term, meaning in catalog.terms.items())
    return "\n".join([*tables, "", *(f"- {line}" for line in (*terms, *catalog.rules))])


def current_columns(catalog: Catalog, name: str, deprecated: Collection[str] = ()) -> dict[str, Column]:
    """Those that the model is told of. `deprecated` has more to leave out, each as table.column."""
    return {
        each: column
        for each, column in catalog.tables[name].queryable.items()
        if not column.deprecated and f"{name}.{each}" not in deprecated
    }


def describe_table(catalog: Catalog, name: str, deprecated: Collection[str] = ()) -> str:
    table = catalog.tables[name]
    joins = {column: other for column, other in table.joins.items() if catalog.has(*other.split("."))}
    columns = (
        _describe_column(column_name, column, joins.get(column_name))
        for column_name, column in current_columns(catalog, name, deprecated).items()
    )
    return f"{name}({', '.join(columns)})" + (f" -- {table.description}" if table.description else "")


def _describe_column(name: str, column: Column, joins: str | None) -> str:
    facts = (
        f'"{name}"'
        if isinstance(column, CustomColumn)
        else name,  # it may be a keyword, or begin with a digit
        "" if column.type == "text" else column.type,
        f"→{joins}" if joins else "",
        "|".join(f"'{value}'" for value in column.values),
        f"[{column.description}]" if column.description else "",
    )
    return " ".join(fact for fact in facts if fact)


def _scope(asker: Asker) -> str:
    owners = asker.scope.owners
    if owners is None:
        return "the whole company's records"
    if owners == frozenset([asker.person.id]):
        return "only their own records, so never present a total or a ranking as the team's"
    return f"the records of the {len(owners)} people in the people table"
