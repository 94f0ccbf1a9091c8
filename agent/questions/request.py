"""A question once it is understood: which saved question, and what fills its slots."""

import hashlib
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any, Literal

from agent.questions.periods import Period

Slot = Literal["person", "customer", "opportunity", "product", "stage", "region", "period", "count"]
Audience = Literal["me", "own", "team", "company"]


@dataclass(frozen=True)
class Named:
    """A record that the question names."""

    slot: Slot
    id: str  # for a product, a stage, a region or a team, its name
    name: str
    is_team: bool = False  # a team fills the person slot

    @property
    def tag(self) -> str:
        """Written after the name, it tells this record from its namesakes."""
        return "#" + hashlib.sha256(f"{self.slot} {self.id}".encode()).hexdigest()[:6]


@dataclass(frozen=True)
class Request:
    question: str  # its id, or a combination written out
    named: dict[Slot, Named] = field(default_factory=dict)
    period: Period | None = None
    count: int | None = None
    audience: Audience | None = None  # whose figures were asked for, which may be more than can be seen
    against: Period | None = None  # to compare `period` with

    def to_json(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "named": [asdict(named) for named in self.named.values()],
            "period": _days(self.period),
            "count": self.count,
            "audience": self.audience,
            "against": _days(self.against),
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Request":
        named = {each["slot"]: Named(**each) for each in stored["named"]}
        period, against = (_period(stored.get(key)) for key in ("period", "against"))
        return cls(stored["question"], named, period, stored["count"], stored["audience"], against)


def _days(period: Period | None) -> list[str] | None:
    return [period.start.isoformat(), period.end.isoformat()] if period else None


def _period(days: list[str] | None) -> Period | None:
    return Period(*map(date.fromisoformat, days)) if days else None
