"""A task for another agent: the words that chat shows, with rows, sources and proposals as data."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from adapters.a2a.tasks import Content, Output
from adapters.chat.messages import File
from adapters.web.board import Message
from agent.conversation.events import Answer
from agent.conversation.proposal import Proposal
from agent.crm.database import Result
from agent.text.display import as_text
from agent.text.language import Language, sentences_beside
from bot.features.updates import cards as updates
from bot.http.a2a.runs import Run, Standing
from bot.turn.store import Turn

ReadFile = Callable[[str, int], File | None]  # by its message, and its place in that


sentences = sentences_beside(__file__)


def status(standing: Standing) -> tuple[Content, ...]:
    if not standing.runs:
        return (sentences("en")("replaced"),)
    last = standing.runs[-1]
    language: Language = next((run.turn.language for run in standing.runs if run.turn), "en")
    if standing.state == "submitted":
        return ()
    if standing.state == "working":
        return tuple(each.body["step"] for each in last.replies if each.body["step"])
    if standing.state == "input_required":
        asking = [reply for run in standing.runs if run.proposals for reply in run.replies]
        text = _paragraphs(_words([*asking, *standing.refusals]), sentences(language)("decide"))
        return text, {"proposals": list(map(_proposal, standing.waiting))}
    say = updates.sentences(language)
    decided = [updates.state(each, say) for run in standing.runs for each in run.proposals]
    text = _paragraphs(*decided, "" if _has_answer(last) else _words(last.replies))
    return (text,) if text else ()


def outputs(standing: Standing, read_file: ReadFile) -> Iterator[Output]:
    """Their ids count up by kind, as `table-1` and `table-2`, and stay the same as the task goes on."""
    counts: Counter[str] = Counter()
    for run in filter(_has_answer, standing.runs):
        whole = all(each.finished for each in run.replies)
        for kind, name, content in _contents(run, read_file):
            counts[kind] += 1
            yield Output(f"{kind}-{counts[kind]}", name or kind, content, whole)


def _has_answer(run: Run) -> bool:
    """The words of a run that gave no answer say why, so they belong in the status."""
    if run.job and run.job.state == "failed":
        return False
    if run.turn:
        return run.turn.answer.answered_by != "none"
    if run.is_open:
        return not any(each.finished for each in run.replies)
    return not run.question or run.is_a_command


def _contents(run: Run, read_file: ReadFile) -> Iterator[tuple[str, str, Content]]:
    if words := _words(run.replies):
        yield "answer", "", words
    if run.turn:
        yield from _data(run.turn)
    for reply in run.replies:
        for place, part in enumerate(reply.body["parts"]):
            if part["type"] == "file" and (file := read_file(reply.id, place)):
                yield "file", file.name, file
            elif part["type"] == "table" and not run.turn:
                yield "table", part["title"], {"columns": part["columns"], "rows": part["rows"]}


def _data(turn: Turn) -> Iterator[tuple[str, str, Content]]:
    answer = turn.answer
    for listing in answer.listings:
        yield "table", listing.title, _table(listing.result, turn.currency)
    for artifact in answer.artifacts:
        if artifact.kind == "document":
            yield "document", artifact.title, artifact.content
        for result in artifact.sources.values():
            if all(result.sql != each.result.sql for each in answer.listings):
                yield "table", artifact.title, _table(result, turn.currency)
    if sources := _sources(answer):
        yield "sources", "", {"sources": sources}
    if answer.choices:
        yield "choices", "", {"questions": [each.question for each in answer.choices]}


def _table(result: Result, currency: str | None) -> dict[str, Any]:
    rows = {"columns": result.columns, "rows": result.rows, "truncated": result.truncated}
    return rows | {"sql": result.sql, "currency": currency}


def _sources(answer: Answer) -> list[dict[str, Any]]:
    cited = enumerate((each for each in answer.citations if each.used), 1)
    return [
        *(
            {"number": n, "kind": c.kind, "source": c.source, "where": c.where, "url": c.url}
            for n, c in cited
        ),
        *(
            {"kind": "query", "tables": each.result.tables, "sql": each.result.sql}
            for each in answer.listings
        ),
    ]


def _proposal(proposal: Proposal) -> dict[str, Any]:
    return {
        "id": proposal.id,
        "changes": [
            {"table": each.kind, "id": each.id, "old": each.before and each.old, "new": each.new}
            for each in proposal.changes
        ],
        "reminders": [
            {"text": each.text, "at": each.at and each.at.isoformat()} for each in proposal.reminders
        ],
    }


def _words(replies: Sequence[Message]) -> str:
    return _paragraphs(*(_markdown(part) for reply in replies for part in reply.body["parts"]))


def _markdown(part: dict[str, Any]) -> str:
    match part["type"]:
        case "text":
            return str(part["markdown"])
        case "note":
            return as_text(part["text"])
        case "card":
            facts = "\n".join(f"- {as_text(label)}: {as_text(value)}" for label, value in part["fields"])
            return _paragraphs(
                f"**{as_text(part['title'])}**", as_text(part["subtitle"]), facts, part["body"]
            )
    return ""


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
