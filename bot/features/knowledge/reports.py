"""What became of each file, for the admin who added it and for the audit."""

from collections.abc import Callable, Iterable

from agent.abilities.knowledge.intake import Outcome
from agent.abilities.knowledge.library import Library
from agent.crm.importing.report import some
from agent.crm.people import Person
from agent.text.language import Sentences
from bot.state.audit import Audit


def outcome_in_words(outcome: Outcome, say: Sentences, escape: Callable[[object], str] = str) -> str:
    name, document, fault = escape(outcome.name), outcome.document, outcome.fault
    if fault:
        values = {key: escape(value) for key, value in fault.values.items()}
        return say("skipped", name=name, reason=say(f"unreadable.{fault.reason}", **values))
    assert document
    words = say(outcome.kind, name=name, count=document.size, space=escape(document.space))
    pages = some([str(page) for page in outcome.scanned_pages])
    return f"{words} {say('scanned_pages', pages=pages)}" if pages else words


def readers_in_words(
    library: Library, spaces: Iterable[str], say: Sentences, escape: Callable[[object], str] = str
) -> list[str]:
    limits = library.limits()
    teams = {space: limits.get((library.org, space), []) for space in sorted(spaces)}
    return [
        say("limited" if named else "open", space=escape(space), teams=escape(", ".join(named)))
        for space, named in teams.items()
    ]


def audit_addition(audit: Audit, person: Person | None, place: str, outcome: Outcome) -> None:
    if (document := outcome.document) and outcome.kind != "unchanged":
        detail = {"name": document.name, "space": document.space, "digest": document.digest}
        audit.record(person, "knowledge add", place, outcome=outcome.kind, **detail)
