"""A turn that went wrong, as a case for someone to complete."""

from pathlib import Path

import yaml

from agent.core.errors import InputRefused
from bot.command_line import printable
from bot.evaluation.folder import write_privately
from bot.evaluation.history import SHORT_ID, History
from bot.home import Home
from bot.state.audit import COMMAND_LINE

_EARLIER_TURNS = 5
_QUOTED = 1_000
_TO_DO = """Say what the right answer has, and then delete `draft: true`. For example:
rows: SELECT ...
says: [a fact]"""


def draft_case(home: Home, turn_id: str, path: Path | None = None) -> Path:
    history = History(home.records)
    turn = history.find(turn_id)
    asker, name = history.asker(turn, home.directory(), home.settings.today), f"turn-{turn.id[:SHORT_ID]}"
    path = path or home.settings.own_folder / "cases" / f"{name}.yml"
    if path.exists():
        raise InputRefused(f"{path} is there already. Complete it, or name a new file with --to.")
    asked = [*history.leading_to(turn)[-_EARLIER_TURNS:], turn.message.text]
    case = {
        "id": name,
        "kind": "feedback",
        "person": asker.person.email or asker.person.name,
        "draft": True,
        "needs_model": bool(turn.steps),
        "turns": [{"ask": each} for each in asked],
    }
    notes = [_TO_DO, "", f"The answer was: {turn.answer.text[:_QUOTED]}"]
    notes += [f"It ran:\n{each.result.sql}" for each in turn.answer.listings]
    if asker.scope != asker.directory.scope_of(asker.person):
        notes.append("It was asked in another Scope than the person's own, which is the one a case has.")
    # YAML refuses control characters, even in a comment.
    comments = (f"    # {printable(line)}".rstrip() + "\n" for line in "\n".join(notes).splitlines())
    text = yaml.safe_dump({"date": asker.today, "cases": [case]}, allow_unicode=True, sort_keys=False)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_privately(path, text + "".join(comments))
    except OSError as error:
        raise InputRefused(f"{path} cannot be written ({error.strerror}). Name another with --to.") from error
    home.audit.record(None, "draft case", COMMAND_LINE, turn=turn.id, file=str(path))
    return path
