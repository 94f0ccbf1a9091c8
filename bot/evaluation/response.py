"""All that came back for one message."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from adapters.chat.messages import Reply, Table
from adapters.chat.plain_text import plain_text, without_markup
from agent.conversation.events import Answer, Step
from agent.crm.database import Result
from agent.text.language import LANGUAGES, agent_sentences

MODEL_FAILURES = ("model_failed", "over_budget", "too_long")
SQL_TOOLS = frozenset({"execute_sql", "generate_sql", "modify_sql"})


@dataclass(frozen=True)
class Response:
    answer: Answer
    reply: Reply
    steps: tuple[Step, ...]
    seconds: float

    @cached_property
    def shown(self) -> str:
        """The message, with its choices and the drafts that came as files."""
        message = plain_text(self.reply)
        drafts = (without_markup(each.content) for each in self.answer.artifacts if each.kind == "document")
        titles = (each.title for each in self.answer.artifacts)
        attached = (each for each in (*titles, *drafts) if each not in message)
        return "\n\n".join((message, *attached, *(f"[{each.label}]" for each in self.answer.choices)))

    @cached_property
    def everything(self) -> str:
        """With every row of its tables, charts and files."""
        return "\n".join((self.shown, *self._rows_given()))

    @property
    def results(self) -> list[Result]:
        """Those that were shown come first."""
        listings = sorted(self.answer.listings, key=lambda each: not each.shown)
        drawn = (result for each in self.answer.artifacts for result in each.sources.values())
        return list(dict.fromkeys((*(each.result for each in listings), *drawn)))

    @property
    def has_table(self) -> bool:
        return any(isinstance(part, Table) and part.rows for part in self.reply.parts)

    def _rows_given(self) -> Iterator[str]:
        for listing in self.answer.listings:
            for record in listing.result.records() if listing.shown else ():
                yield " | ".join(
                    str(v) for name, v in record.items() if listing.formats.get(name) != "hidden"
                )
        for artifact in self.answer.artifacts:
            for result in artifact.sources.values() if artifact.kind != "document" else ():
                yield from (" | ".join(map(str, row)) for row in result.rows)


def excuse_of(answer: Answer) -> str | None:
    """Why no model answered a question that wanted one, as the key of the sentence that says so."""
    for reason in ("no_model", "tokens_spent", *MODEL_FAILURES):
        for sentence in (agent_sentences(language)(reason) for language in LANGUAGES):
            if answer.text.startswith(sentence) or sentence in answer.notes:
                return reason
    return None


def count_unverified(answer: Answer) -> int:
    marks = sum(answer.text.count(agent_sentences(each).entry("unverified")) for each in LANGUAGES)
    return marks + sum(len(each.unverified) for each in answer.artifacts)
