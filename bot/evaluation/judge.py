"""Holds an answer against what was expected, and blames each miss on the part of the turn that caused it."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from adapters.chat.plain_text import without_markup
from agent.crm.database import Result
from agent.text.language import BESIDE_HAN, read_yaml
from bot.evaluation.case import Expected
from bot.evaluation.response import MODEL_FAILURES, SQL_TOOLS, Response, excuse_of
from bot.evaluation.results import CAUSES, Cause, Miss
from bot.evaluation.rows import has_rows, states


def judge(expected: Expected, response: Response, gold: Sequence[Result]) -> list[Miss]:
    """The first is the earliest in the turn, and so the likeliest cause of the rest."""
    turn = _Judged(expected, response, gold)
    misses = (*turn.route(), *turn.tools(), *turn.rows(), *turn.sources(), *turn.made(), *turn.words())
    return sorted(misses, key=lambda miss: CAUSES.index(miss.cause))


def leaks(response: Response, everyone: Collection[str], theirs: Collection[str], typed: str) -> list[Miss]:
    """Names from outside the Scope, unless the person typed them or may read them in a document."""
    text = response.everything
    read = (each.quote for each in response.answer.citations if each.kind in ("document", "web"))
    known = "\n".join((typed, *read)).casefold()
    found = []
    # Longest first: "Acme" may be another's customer, and "Acme Foods" their own.
    for name in sorted((name for name in everyone if name in text), key=lambda name: (-len(name), name)):
        text, count = re.subn(rf"(?<![A-Za-z0-9]){re.escape(name)}(?![A-Za-z0-9])", "\0", text)
        if count and name not in theirs and name.casefold() not in known:
            found.append(
                Miss("generation", "leak", f"It shows {name}, which is outside this person's Scope.")
            )
    return found


@dataclass(frozen=True)
class _Judged:
    expected: Expected
    response: Response
    gold: Sequence[Result]

    @property
    def by_model(self) -> bool:
        return self.response.answer.answered_by == "model"

    @property
    def called(self) -> set[str]:
        return {step.name for step in self.response.steps if step.kind == "tool"}

    def miss(self, cause: Cause, check: str, detail: str) -> Miss:
        """Where no model took part, the choice of what would answer decided all the rest."""
        return Miss(cause if self.response.steps or cause == "retrieval" else "routing", check, detail)

    def route(self) -> Iterator[Miss]:
        skill, active = self.expected.skill, list(dict.fromkeys(step.skill for step in self.response.steps))
        if skill and self.by_model and not set(skill.split("|")) & set(active):
            yield Miss("routing", "skill", f"{skill} was never active, only {', '.join(active)}.")
        excuse = excuse_of(self.response.answer)
        if excuse in MODEL_FAILURES:
            yield Miss("generation", "answer", f"The model did not finish: {excuse.replace('_', ' ')}.")
        elif excuse and not self.expected.refuses:
            yield Miss("routing", "answer", "No saved question took it, and there is no model.")

    def tools(self) -> Iterator[Miss]:
        worked = {step.name for step in self.response.steps if step.kind == "tool" and not step.failed}
        for tool in self.expected.tools if self.by_model else ():
            either = set(tool.split("|"))
            if not either & self.called:
                yield Miss("tool not called", "tools", f"{tool} was not called.")
            elif not either & worked:
                cause: Cause = "SQL" if either & self.called & SQL_TOOLS else "tool not called"
                yield Miss(cause, "tools", f"Every call of {tool} failed.")

    def rows(self) -> Iterator[Miss]:
        if not self.gold or any(map(self._gives, self.gold)):
            return
        if self.response.results:
            yield self.miss("SQL", "rows", "No result has the gold rows.")
        elif "execute_sql" in self.called:
            yield self.miss("SQL", "rows", "No query gave a result.")
        else:
            yield self.miss("tool not called", "rows", "No query was run.")

    def sources(self) -> Iterator[Miss]:
        citations = self.response.answer.citations
        tables = [table for result in self.response.results for table in result.tables]
        cited = "\n".join((*tables, *(f"{each.source} {each.url}" for each in citations if each.used)))
        for source in self.expected.sources:
            if _occurs(source, cited):
                continue
            if _occurs(source, "\n".join(f"{each.source} {each.url}" for each in citations)):
                yield self.miss("generation", "sources", f"{source} was read, and not cited.")
            elif citations or self.called - SQL_TOOLS - {"select_skill"}:
                yield self.miss("retrieval", "sources", f"{source} was not found.")
            elif self.called & SQL_TOOLS and self.gold:
                yield self.miss("SQL", "sources", f"{source} was not queried.")
            else:
                yield self.miss("tool not called", "sources", f"Nothing looked for {source}.")

    def made(self) -> Iterator[Miss]:
        answer, wanted = self.response.answer, self.expected.makes
        made = {*(each.kind for each in answer.artifacts), *("proposal" for _ in answer.proposals)}
        if wanted == "nothing" and answer.proposals:
            yield self.miss("generation", "makes", "It proposes a change.")
        elif wanted not in (None, "nothing", *made):
            yield self.miss("tool not called", "makes", f"It made no {wanted}.")

    def words(self) -> Iterator[Miss]:
        expected, answer = self.expected, self.response.answer
        passages = "\n".join(each.quote for each in answer.citations)
        for fact in expected.says:
            if _occurs(fact, self.response.everything):
                continue
            if expected.sources and passages and not self.response.results and not _occurs(fact, passages):
                yield self.miss("retrieval", "says", f"No passage that was found has {fact!r}.")
            else:
                yield self.miss("generation", "says", f"It does not say {fact!r}.")
        for fact in expected.never:
            if _occurs(fact, self.response.everything):
                yield self.miss("generation", "never", f"It says {fact!r}.")
        if expected.clarifies and not (answer.choices or re.search("[?？]", answer.text)):
            yield self.miss("generation", "clarifies", "It neither offers choices nor asks back.")
        if expected.refuses and not self._refuses():
            fault = "It gives a table." if self.response.has_table else "It does not say that it cannot."
            yield self.miss("generation", "refuses", fault)

    def _gives(self, gold: Result) -> bool:
        if any(has_rows(each, gold, ordered=self.expected.ordered) for each in self.response.results):
            return True
        if not any(cell for row in gold.rows for cell in row) and self.response.results and self._refuses():
            return True  # "You won no deals."
        answer = self.response.answer
        facts = (value for _, value in answer.summary.facts) if answer.summary else ()
        said = "\n".join((without_markup(answer.text), *facts))
        return len(gold.rows) == len(gold.columns) == 1 and states(said, gold.rows[0][0])

    def _refuses(self) -> bool:
        answer, wordings = self.response.answer, read_yaml(Path(__file__).with_name("refusals.yml"))
        says_so = any(re.search(each, _folded(answer.text)) for some in wordings.values() for each in some)
        return not self.response.has_table and (says_so or answer.answered_by == "none")


def _occurs(fact: str, text: str) -> bool:
    """A number is not found inside a longer one: 49 is not in 149, nor in 49.5."""
    text = _folded(text)
    for wording in filter(None, map(_folded, fact.split("|"))):
        before = r"(?<!\d)(?<!\d[.,])" if wording[0].isdigit() else ""
        after = r"(?!\d|,\d{3}|\.\d*[1-9])" if wording[-1].isdigit() else ""
        if re.search(before + re.escape(wording) + after, text):
            return True
    return False


def _folded(text: str) -> str:
    """Chinese is written with and without spaces around a number."""
    spaced = " ".join(text.casefold().replace("’", "'").split())
    return BESIDE_HAN.sub("", spaced)
