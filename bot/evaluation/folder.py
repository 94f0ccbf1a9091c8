"""The folder of one run. It holds records, so only its owner may read what is written there."""

from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from agent.core.errors import InputRefused
from bot.evaluation.page import as_page
from bot.evaluation.results import Outcome, Report

_OUTCOME = TypeAdapter(Outcome)
_REPORT = TypeAdapter(Report)


class RunFolder:
    def __init__(self, path: Path, *, resume: bool) -> None:
        self.path = path
        self._journal = path / "results.jsonl"
        if resume and not self._journal.is_file():
            raise InputRefused(f"{path} has no run to go on with. Give its folder as --out.")
        if not resume and self._journal.is_file() and self.outcomes():
            raise InputRefused(f"{path} holds an earlier run. Add --resume, or choose another folder.")
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_privately(self._journal, "\n", append=True)  # a killed run may have left half a line
        except OSError as error:
            raise InputRefused(f"{path} cannot be written to ({error.strerror}). Choose another.") from error

    def outcomes(self) -> dict[str, Outcome]:
        """The latest of each case."""
        found = {}
        for line in self._journal.read_bytes().splitlines():
            with suppress(ValidationError):
                outcome = _OUTCOME.validate_json(line)
                found[outcome.id] = outcome
        return found

    def add(self, outcome: Outcome) -> None:
        write_privately(self._journal, _OUTCOME.dump_json(outcome).decode() + "\n", append=True)

    def publish(self, report: Report) -> Path:
        write_privately(self.path / "report.json", as_json(report))
        write_privately(page := self.path / "report.html", as_page(report))
        return page


def as_json(report: Report) -> str:
    return _REPORT.dump_json(report, indent=1).decode()


def read_report(path: Path) -> Report:
    path = path / "report.json" if path.is_dir() else path
    try:
        return _REPORT.validate_json(path.read_bytes())
    except (OSError, ValidationError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is no report of `salescoach eval`"
        raise InputRefused(f"{path} cannot be read ({cause}). Name an earlier report.json.") from error


def write_privately(path: Path, text: str, *, append: bool = False) -> None:
    path.touch(0o600)
    path.chmod(0o600)
    with path.open("a" if append else "w", encoding="utf-8", errors="replace") as file:
        file.write(text)
