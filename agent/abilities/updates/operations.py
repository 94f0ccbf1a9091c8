"""What the model may ask for. One flat shape, because several providers refuse a union of objects."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, NaiveDatetime, field_validator, model_validator
from pydantic.json_schema import SkipJsonSchema

MAX_OPERATIONS = 12
MAX_DEALS = 500  # that one proposal changes
MAX_LINE = 200
MAX_TEXT = 2_000

# What each operation needs, and what else it takes.
TAKES = {
    "log_call": ("text", "deal_id customer_id at channel minutes"),
    "add_note": ("text", "deal_id customer_id"),
    "change_deal": ("", "deal_id deal_ids name stage status amount close_on next_step loss_reason"),
    "set_field": ("field", "value deal_id deal_ids customer_id id"),
    "add_deal": ("name customer_id stage", "amount close_on next_step"),
    "add_task": ("text", "deal_id customer_id due_on at person"),
    "remind": ("text", "deal_id customer_id at minutes"),
    "complete": ("id", ""),
    "add_lead": ("name intent text", "kind industry region"),
    "add_contact": ("name customer_id", "title email phone decision_maker"),
    "change_contact": ("id", "name title email phone decision_maker"),
}

_Absent = SkipJsonSchema[None]
_Line = Annotated[str, Field(max_length=MAX_LINE)]
_Day = Annotated[date, Field(gt=date(1990, 1, 1), lt=date(2200, 1, 1))]
_CHECKED_HERE = ("default", "format", "maxLength", "title")


def visible(text: str) -> str:
    """Nothing may be written that the card cannot show."""
    return "".join(filter(str.isprintable, " ".join(text.split()))).strip()


def _compact(schema: dict[str, Any]) -> None:
    for described in schema["properties"].values():
        for keyword in _CHECKED_HERE:
            described.pop(keyword, None)


class Operation(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, json_schema_extra=_compact)

    op: Annotated[str, Field(json_schema_extra={"enum": list(TAKES)})]
    id: _Line = ""
    deal_id: _Line = ""
    deal_ids: list[str] = []
    customer_id: _Line = ""
    field: _Line = ""
    value: Annotated[str, Field(max_length=MAX_TEXT)] = ""
    text: Annotated[str, Field(max_length=MAX_TEXT)] = ""
    at: NaiveDatetime | _Absent = Field(None, description="local time, as 2025-03-31T09:00")
    minutes: Annotated[int, Field(ge=0, le=100_000)] = 0
    channel: Literal["phone", "video", "visit"] | _Absent = None
    name: _Line = ""
    stage: _Line = ""
    status: Literal["open", "won", "lost"] | _Absent = None
    amount: Annotated[float, Field(ge=0, le=10**13, allow_inf_nan=False)] | _Absent = None
    close_on: _Day | _Absent = Field(None, description="as 2025-03-31")
    next_step: Annotated[str, Field(max_length=MAX_TEXT)] = ""
    loss_reason: _Line = ""
    due_on: _Day | _Absent = None
    person: _Line = ""
    intent: Literal["high", "medium", "low"] | _Absent = None
    kind: Literal["b2b", "b2c"] | _Absent = None
    industry: _Line = ""
    region: _Line = ""
    title: _Line = ""
    email: _Line = ""
    phone: _Line = ""
    decision_maker: bool | _Absent = None

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: object) -> object:
        """Some models fill in every field."""
        if not isinstance(given, dict):
            return given
        if isinstance(given.get("value"), bool):
            given = given | {"value": str(given["value"])}
        return {name: value for name, value in given.items() if value not in (None, "", [])}

    @field_validator("*", mode="before")
    @classmethod
    def _visible(cls, value: object) -> object:
        return visible(value) if isinstance(value, str) else value

    @model_validator(mode="after")
    def _fits_its_kind(self) -> "Operation":
        if self.op not in TAKES:
            raise ValueError(f"`op` is one of: {', '.join(TAKES)}")
        needed, optional = (names.split() for names in TAKES[self.op])
        given = {name for name, value in self if value} - {"op"}
        if not set(needed) <= given <= {*needed, *optional}:
            raise ValueError(f"{self.op} needs {needed}, and beside those takes only {optional}")
        ids = [name for name in optional if name.endswith(("id", "ids"))]
        if "deal_ids" in ids and len(given.intersection(ids)) != 1:
            raise ValueError(f"{self.op} needs just one of {ids}")
        if self.at and not 1990 < self.at.year < 2200:
            raise ValueError("`at` is not a likely time")
        return self
