"""How an import went, as a message to an admin."""

from collections.abc import Iterator

from adapters.chat.messages import Button, Buttons, Note, Part, Reply, Table, Text
from agent.crm.importing import ImportReport, SheetReport
from agent.crm.importing.messages import in_language
from agent.crm.importing.report import some
from agent.text.display import as_text, money
from agent.text.language import Language, Sentences, sentences_beside
from bot.refreshing.child_process import Failure
from bot.refreshing.options import Options
from bot.refreshing.sources import Source
from bot.refreshing.uploads import Upload

sentences = sentences_beside(__file__)


def result(upload: Upload, outcome: ImportReport | Failure, *, again: bool) -> Reply:
    """`again` is whether an earlier message or press asked for the same."""
    say = sentences(upload.language)
    if isinstance(outcome, Failure):
        return Reply.of(*_failure(upload, outcome, say))
    if outcome.repeated and again:
        return Reply.of(say("already"))
    parts = list(_report(outcome, say))
    if outcome.dry_run:
        parts.append(Buttons((_button(upload, say("buttons.import"), "", primary=True),)))
    elif not Options.of(upload.words).full:
        parts.append(Buttons((_button(upload, say("buttons.full"), "--full"),)))
    return Reply.of(*parts)


def trouble(source: Source, org: str | None, language: Language) -> list[str]:
    """`org` is given where a command has to name it."""
    say, failure = sentences(language), source.status.failure
    assert failure is not None
    command = " ".join(("salescoach", *(("--org", org) if org else ()), "sources run", source.id))
    return [
        say(f"source.{source.state}", source=as_text(source.shown)),
        as_text(failure.reason_in(language)),
        say(f"source.next.{failure.trouble}", command=command),
    ]


def answer_label(option: str, value: str, say: Sentences) -> str:
    return str(say.entry(f"buttons.{option}")[value.rpartition("=")[2]])


def _report(report: ImportReport, say: Sentences) -> Iterator[Part]:
    yield Text(say("dry_run" if report.dry_run else "imported", count=report.rows))
    for sheet in report.sheets:
        yield from _sheet(sheet, report.currency, say)
    retired = [
        say("retired", number=count, kind=say(f"kinds.{kind}")) for kind, count in report.retired.items()
    ]
    if notes := [*retired, *(as_text(in_language(note, say.language)) for note in report.notes)]:
        yield Text("\n\n".join(notes))


def _sheet(sheet: SheetReport, currency: str | None, say: Sentences) -> Iterator[Part]:
    counts = {"rows": sheet.rows, "added": sheet.added, "updated": sheet.updated}
    lines = [say("sheet", name=as_text(sheet.name), kind=say(f"kinds.{sheet.kind}"), **counts), ""]
    for stage, status, deals, amount in sheet.stages:
        worth = "" if amount is None else f" · {money(amount, currency)}"
        lines.append(f"- {as_text(stage or '–')} ({say(f'statuses.{status}')}): {deals:,}{worth}")
    yield Text("\n".join(lines).strip())
    yield Table((say("column"), say("field")), tuple(sheet.columns.items()))
    if sheet.ignored:
        yield Note(say("not_used", columns=in_language(some(sheet.ignored, 12), say.language)))
    yield from (Note(in_language(note, say.language)) for note in sheet.notes)


def _failure(upload: Upload, failure: Failure, say: Sentences) -> Iterator[Part]:
    yield Text(say("paused" if failure.trouble == "paused" else "not_imported"))
    yield Text(as_text(failure.reason_in(say.language)))
    if failure.trouble == "paused":
        retire = _button(upload, say("buttons.force"), "--force")
        yield Buttons((_button(upload, say("buttons.keep"), "--no-full"), retire))
    elif failure.option:
        dry_run = " --dry-run" if "--dry-run" in upload.words else ""
        quoted = {value: f'"{value}"' if "=" in value else value for value in failure.values}
        choices = (
            (answer_label(failure.option, value, say), f"--{failure.option} {quoted[value]}{dry_run}")
            for value in failure.values
        )
        yield Buttons(tuple(_button(upload, label, options) for label, options in choices))
    elif failure.trouble == "refused":
        so_far = " ".join(upload.lasting_words)
        yield Note(say("reply_with_options") + (" " + say("so_far", options=so_far) if so_far else ""))


def _button(upload: Upload, label: str, options: str, *, primary: bool = False) -> Button:
    """A press is taken as if its sender had typed this, so it is checked as a message is."""
    return Button(label, "ask", f"import #{upload.id} {options}".strip(), primary)
