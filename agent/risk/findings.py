"""What a signal found. It holds no sentence, so that it can be stored and worded in any language."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from agent.risk.settings import SignalName

Value = str | int | float | date | None


class Evidence(NamedTuple):
    table: str
    id: str
    day: date | None


@dataclass(slots=True)
class Finding:
    signal: SignalName
    values: Mapping[str, Value]
    evidence: tuple[Evidence, ...]
    deal_id: str | None = None  # none when it is about the customer as a whole
    deal_name: str | None = None


@dataclass(slots=True)
class Reason:
    """One signal at one customer, however many deals have it."""

    signal: SignalName
    weight: float
    findings: list[Finding]  # the deal with most at stake first

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(dict.fromkeys(record for finding in self.findings for record in finding.evidence))
