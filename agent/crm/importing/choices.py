"""What an admin has said about a file. It is kept for the next file with the same columns."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from hashlib import sha256

from agent.crm.importing.messages import refused
from agent.crm.importing.store import Store
from agent.crm.importing.vocabulary import kinds
from agent.text.dates import ORDERS, Order
from agent.text.terms import squash

STATUSES = ("open", "won", "lost")
OTHERS = "*"  # in an option, all that it does not name. That holds for one import.


@dataclass(frozen=True)
class Choices:
    kind: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # header -> field, or "ignore"
    dates: Order | None = None
    decimal: str | None = None
    stages: Mapping[str, str] = field(default_factory=dict)  # the file's word -> open, won or lost
    blanks: str | None = None  # whether an empty cell of a group is the one above
    fiscal_year_starts: int | None = None
    renamed: str | None = None  # whether a new deal is the one like it that the files lack; for one import

    def __post_init__(self) -> None:
        check("--kind", self.kind, tuple(kinds()))
        check("--dates", self.dates, ORDERS)
        check("--decimal", self.decimal, (".", ","))
        check("--fiscal-year-starts", self.fiscal_year_starts, tuple(range(1, 13)))
        for status in self.stages.values():
            check("--stage", status, STATUSES)
        check(f"--stage {OTHERS}", self.stages.get(OTHERS), ("open",))
        check("--blanks", self.blanks, ("above", "empty"))
        check("--renamed", self.renamed, ("same", "new"))

    def over(self, earlier: "Choices") -> "Choices":
        given = set(self.columns.values()) - {"ignore"}
        columns = {header: field for header, field in earlier.columns.items() if field not in given}
        said = {name: value or getattr(earlier, name) for name, value in vars(self).items()}
        said |= {"columns": {**columns, **self.columns}, "stages": {**earlier.stages, **self.stages}}
        return Choices(**said)


def recall(store: Store, header: list[str]) -> Choices:
    return Choices(**store.noted(_key(header)) or {})


def remember(store: Store, header: list[str], choices: Choices) -> None:
    choices = replace(choices, stages={word: to for word, to in choices.stages.items() if word != OTHERS})
    store.note(_key(header), asdict(replace(choices, renamed=None)))


def _key(header: list[str]) -> str:
    return sha256("\n".join(sorted({squash(name) for name in header if name})).encode()).hexdigest()


def check(option: str, given: object, allowed: tuple[object, ...]) -> None:
    if given is not None and given not in allowed:
        raise refused("bad_option", option=option, given=given, allowed=", ".join(map(repr, allowed)))
