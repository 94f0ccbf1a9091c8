"""What an admin has said about a file. It is kept for the next file with the same columns."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from hashlib import sha256

from agent.crm.importing.dates import ORDERS, Order
from agent.crm.importing.store import Store
from agent.crm.importing.vocabulary import kinds, squash
from agent.errors import InputRefused

STATUSES = ("open", "won", "lost")


@dataclass(frozen=True)
class Choices:
    kind: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # header -> field, or "ignore"
    dates: Order | None = None
    decimal: str | None = None
    stages: Mapping[str, str] = field(default_factory=dict)  # the file's word -> open, won or lost
    rates: Mapping[str, float] = field(
        default_factory=dict
    )  # one unit of each, in the organisation's currency
    fiscal_year_starts: int | None = None

    def __post_init__(self) -> None:
        _check("--kind", self.kind, tuple(kinds()))
        _check("--dates", self.dates, ORDERS)
        _check("--decimal", self.decimal, (".", ","))
        _check("--fiscal-year-starts", self.fiscal_year_starts, tuple(range(1, 13)))
        for status in self.stages.values():
            _check("--stage", status, STATUSES)
        for code, rate in self.rates.items():
            if not (math.isfinite(rate) and rate > 0):
                raise InputRefused(f"--rate {code}={rate:g} is not a rate. Give a number above zero.")

    def over(self, earlier: "Choices") -> "Choices":
        given = set(self.columns.values()) - {"ignore"}
        columns = {header: field for header, field in earlier.columns.items() if field not in given}
        return Choices(
            self.kind or earlier.kind,
            {**columns, **self.columns},
            self.dates or earlier.dates,
            self.decimal or earlier.decimal,
            {**earlier.stages, **self.stages},
            {**earlier.rates, **self.rates},
            self.fiscal_year_starts or earlier.fiscal_year_starts,
        )


def recall(store: Store, header: list[str]) -> Choices:
    saved = store.value("SELECT choices FROM import_choices WHERE org = :org AND id = :id", id=_key(header))
    return Choices(**json.loads(saved)) if saved else Choices()


def remember(store: Store, header: list[str], choices: Choices) -> None:
    store.run(
        "INSERT OR REPLACE INTO import_choices (org, id, choices) VALUES (:org, :id, :choices)",
        id=_key(header),
        choices=json.dumps(asdict(choices), ensure_ascii=False),
    )


def _key(header: list[str]) -> str:
    return sha256("\n".join(sorted({squash(name) for name in header if name})).encode()).hexdigest()


def _check(option: str, given: object, allowed: tuple[object, ...]) -> None:
    if given is not None and given not in allowed:
        raise InputRefused(f"{option} cannot be {given!r}. Choose from: {', '.join(map(repr, allowed))}.")
