"""The format of a saved question, the same for ours and for a company's."""

import re
from string import Formatter
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

import sqlglot
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator
from sqlglot import exp

from agent.crm.people import Role
from agent.questions.request import Slot
from agent.risk.table import TABLE
from agent.text.language import Language

_T = TypeVar("_T")
Lines = Annotated[
    tuple[str, ...], BeforeValidator(lambda lines: [lines] if isinstance(lines, str) else lines)
]
Computed = Literal["risk reasons", "dead deals", "movement", "slips", "forecast", "attainment"]
Filter = Literal["person", "customer", "opportunity", "product", "stage", "region", "period"]
ColumnName = Annotated[str, StringConstraints(pattern=r"^\w+(\.\w+)?$")]

WORDING = frozenset(
    {"who", "whose", "has", "about", "which", "when"}
)  # what every sentence may use, beside the columns

_IN_SQL = {"filters", "list_prices", "dated_deals", "language", "channel", "is_meeting", "no_activity"}
_OF_WHAT_HAPPENED = ("closed_on", "opened_on", "ordered_on", "started_at")


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Translated(_Entry, Generic[_T]):
    """Where one language is left out, the other stands in."""

    en: _T
    zh: _T

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, entry: Any) -> Any:
        if not isinstance(entry, dict):
            return {"en": entry, "zh": entry}
        return {"en": entry.get("zh"), "zh": entry.get("en"), **entry}

    def of(self, language: Language) -> _T:
        return self.zh if language == "zh" else self.en


class Heading(Translated[str]):
    format: Literal["money", "percent", "hidden"] | None = None


class Question(_Entry):
    id: Annotated[str, StringConstraints(pattern=r"^\w+$")]
    title: Translated[str]  # it is a phrasing too
    example: Translated[str] | None = None
    phrasings: Translated[Lines] | None = None
    filters: dict[Filter, ColumnName] = {}
    takes: tuple[Literal["person", "customer", "period"], ...] = ()  # slots that test no column
    where: str | None = None  # always among the filters, so that two questions can share their SQL
    requires: Slot | None = None
    period: str | None = None  # when the question names none
    only_in: str | None = None  # the one period that it can be asked about
    ahead: bool = False  # "March" is the coming one
    due: bool = False  # it is about deals open now, of which a period picks those expected to close in it
    past: str | None = None  # the question to answer instead for a period that is over
    future: str | None = None  # and for one that has not begun
    undated: str | None = None  # and where no period is named, with `past` offered beside it
    latest: bool = False  # its count takes the latest rows, not the top ones
    count: Annotated[int, Field(ge=1)] | Literal["all"] | None = None  # when the question names none
    sql: str = ""
    computed: Computed | None = None  # code answers it, in place of SQL
    totals: str | None = None  # one row for the sentence, which counts what the table may cut off
    show: Literal["table", "sentence", "customer card", "deal card"] = "table"
    chart: bool = False  # its table comes with one
    leader: tuple[str, str] | None = None  # the columns that name and rank its first row, so a tie is said
    columns: dict[str, Heading] = {}
    answer: Translated[Lines] | None = None  # the first one whose values are all there is said
    nothing: Translated[str] | None = None
    notes: tuple[Translated[str], ...] = ()  # each is added if none of its values is missing or zero
    needs: ColumnName | None = None  # if this table or column is empty, the data is missing rather than zero
    alone: str | None = None  # it compares people; someone who sees only themself gets this question instead
    also: str | None = None  # a question whose answer follows this one's, if it finds something
    last_activity: Literal["first", "after"] | None = None  # where to say that a deal has a later one
    starter: dict[Role, int] = {}  # its place among the first questions offered to a role

    @property
    def slots(self) -> frozenset[Slot]:
        implied: dict[Slot, object] = {"count": ":count" in self.sql, "period": self.only_in}
        return frozenset({*self.filters, *self.takes, *(slot for slot, given in implied.items() if given)})

    @property
    def is_about_risk(self) -> bool:
        return names_risk(f"{self.sql} {self.totals}")

    @property
    def is_current(self) -> bool:
        """Whether it is about what is latest or yet to come, so that "over all time" would only confuse."""
        return self.ahead or self.due or self.latest

    @property
    def looks_back(self) -> bool:
        """Whether it counts what has happened, of which days to come can have none."""
        return not self.ahead and self.filters.get("period", "").endswith(_OF_WHAT_HAPPENED)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.sql) == bool(self.computed):
            raise ValueError("give it sql, or computed, but not both")
        if set(self.takes) - {"person"} and not self.computed:
            raise ValueError("takes can only be [person]; put other slots under filters")
        outputs = {name for sql in (self.sql, self.totals) if sql for name in self._outputs(sql)}
        if self.requires and self.requires not in self.slots:
            raise ValueError(f"it requires {self.requires}, so add that to its filters")
        records = {"customer card": "customer", "deal card": "opportunity", "risk reasons": "customer"}
        if (record := records.get(kind := self.computed or self.show, self.requires)) != self.requires:
            raise ValueError(f"it shows a {kind}, so add `requires: {record}`")
        if self.computed in ("movement", "slips", "attainment") and not self.period:
            raise ValueError(f"it shows {self.computed}, so add `period: this week`")
        if (self.period or self.ahead or self.due) and "period" not in self.slots:
            raise ValueError("it has a period, so add period to its filters")
        sentences = [*(self.answer.en + self.answer.zh if self.answer else ())]
        sentences += [text for each in (*self.notes, self.nothing) if each for text in (each.en, each.zh)]
        for sentence in sentences:
            if unknown := set(fields_of(sentence)) - outputs - WORDING:
                known = ", ".join(sorted(outputs | WORDING))
                raise ValueError(f"{sentence!r} uses {{{min(unknown)}}}; choose from {known}")
        return self

    def _outputs(self, sql: str) -> list[str]:
        if (self.filters or self.where) and not re.search(r"(?i)\b(WHERE|AND)\s+\{filters\}", sql):
            raise ValueError("it has filters, so write WHERE {filters} or AND {filters} in each query")
        if unknown := set(re.findall(r"\{(\w+)\}", sql)) - _IN_SQL:
            raise ValueError(f"its SQL uses {{{min(unknown)}}}; slots go under filters")
        try:
            tree = sqlglot.parse_one(re.sub(r"\{(\w+)\}", r"\1", sql), "sqlite")
        except sqlglot.errors.SqlglotError as error:
            raise ValueError(f"its SQL is not valid: {str(error).splitlines()[0]}") from error
        if not isinstance(tree, exp.Query):
            raise ValueError("its SQL must be one SELECT")
        places = (each for each in tree.find_all(exp.Column) if each.name == "filters")
        if any(isinstance(each.find_ancestor(exp.Or, exp.Select), exp.Or) for each in places):
            raise ValueError("its SQL has {filters} beside OR, which would undo them; put the OR in brackets")
        given = {"today", "fiscal_year_starts"} | ({"count"} if self.count else set())
        if unknown := {each.name for each in tree.find_all(exp.Placeholder)} - given:
            raise ValueError(
                f"its SQL uses :{min(unknown)}; there are :today, :fiscal_year_starts and, "
                "once count is set, :count"
            )
        return tree.named_selects


def names_risk(sql: str) -> bool:
    return bool(re.search(rf"(?i)\b{TABLE}\b", sql))


def fields_of(sentence: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(sentence) if name is not None]
