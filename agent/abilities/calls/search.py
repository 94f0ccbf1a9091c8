"""Finds where something was said. The database narrows the lines down, and whole words decide."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from os.path import commonprefix
from pathlib import Path

from agent.abilities.calls.reader import EVERY, Among, Call, latest_calls, lines_of, sentences, with_line
from agent.abilities.calls.transcript import Line
from agent.conversation.events import Answer, Citation
from agent.crm.lookup import Lookup
from agent.text.display import as_text
from agent.text.language import Language, read_yaml
from agent.text.terms import stem, terms

NOTES = "notes"  # the side of a line that someone wrote about a call, and nobody said
MAX_CALLS = 200
MAX_KEYWORDS = 8
MOST_CITED = 10
LONGEST_QUOTE = 600

_ACCENTED = re.compile(r"[^ -~\u3400-\u9fff]")  # SQLite cannot lower the case of É, so any letter will do


@dataclass(frozen=True)
class Keyword:
    alike: tuple[str, ...]  # a word, and those that mean the same on a sales call

    def find(self, text: str) -> re.Match[str] | None:
        ways = (
            rf"(?<![a-z0-9]){re.escape(root)}[a-z]*+(?!\d|[.,]\d)" if root.isascii() else re.escape(root)
            for root in map(_root, self.alike)
        )
        found, stems = re.finditer("|".join(ways), text, re.IGNORECASE), set(map(stem, self.alike))
        return next((each for each in found if not each[0].isascii() or stem(each[0].lower()) in stems), None)


@dataclass(frozen=True)
class Hit:
    call: Call
    line: Line


@dataclass(frozen=True)
class Hits:
    hits: list[Hit]  # the latest call first
    is_cut: bool = False  # there may be more in older calls

    @property
    def calls(self) -> int:
        return len({hit.call.id for hit in self.hits})

    def best(self, count: int, side: str | None = None) -> list[Hit]:
        """From as many calls as there are, and from this side where it spoke of the matter."""
        hits = [hit for hit in self.hits if side and hit.line.side == side] or self.hits
        firsts = {hit.call.id: hit for hit in reversed(hits)}
        chosen = sorted(hits, key=lambda hit: firsts[hit.call.id] is not hit)[:count]
        return sorted(chosen, key=hits.index)

    def for_the_model(self, cite: Callable[[Citation], int], language: Language) -> list[dict[str, object]]:
        say = sentences(language)
        return [
            {
                "ref": cite(hit.call.citation(hit.line, say)),
                "conversation_id": hit.call.id,
                "call": hit.call.title(say),
                "line": str(hit.line),
            }
            for hit in self.best(MOST_CITED)
        ]


def listed(hits: Sequence[Hit], language: Language, *, name_customer: bool = True) -> Answer:
    """Numbered as their citations are."""
    say, points = sentences(language), []
    for number, hit in enumerate(hits, 1):
        who = say("search.notes", kind=hit.call.noun(say)) if hit.line.side == NOTES else hit.line.where
        where = " · ".join(filter(None, (who, hit.call.customer if name_customer else None, hit.call.day)))
        points.append(say("remark", quote=as_text(hit.line.text), where=as_text(where), mark=f"[{number}]"))
    citations = tuple(hit.call.citation(hit.line, say) for hit in hits)
    return Answer("\n".join(f"- {point}" for point in points), "saved question", citations=citations)


def keywords_of(query: str) -> list[Keyword]:
    words = read_yaml(Path(__file__).with_name("words.yml"))
    alike = [[word.replace("_", " ") for word in group.split()] for group in words["alike"]]
    found = [term for term in dict.fromkeys(terms(query[:500])) if term not in words["empty"].split()]
    # Chinese is cut into words and also into their parts, which add nothing here.
    whole = [term for term in found if term.isascii() or not any(term in other != term for other in found)]
    return [
        Keyword(tuple(next((group for group in alike if stem(term) == stem(group[0])), [term])))
        for term in whole[:MAX_KEYWORDS]
    ]


def search(lookup: Lookup, keywords: Sequence[Keyword], among: Among = EVERY) -> Hits:
    """Lines that have every keyword. For a call with no transcript, its notes are one line."""
    lookup.need("transcripts", "conversation_id", "text")
    if not keywords:
        return Hits([])
    groups = [
        {f"word_{n}_{m}": f"%{_ACCENTED.sub('_', _root(word))}%" for m, word in enumerate(keyword.alike)}
        for n, keyword in enumerate(keywords)
    ]

    def having_all(column: str) -> str:
        either = (" OR ".join(f"LOWER({column}) LIKE :{name}" for name in group) for group in groups)
        return " AND ".join(f"({each})" for each in either)

    saying = having_all("text")
    where = with_line(saying)
    if lookup.has("conversations", "summary"):
        where += (
            f" OR ({having_all('conversations.summary')} AND NOT {with_line('conversation_id IS NOT NULL')})"
        )
    patterns = {name: pattern for group in groups for name, pattern in group.items()}
    calls = latest_calls(lookup, among, limit=MAX_CALLS, where=where, **patterns)
    lines = lines_of(lookup, calls, saying, **patterns) if calls else {}
    hits = [
        Hit(call, _around(line, keywords[0]))
        for call in calls
        for line in lines.get(call.id) or [Line(call.summary or "", side=NOTES)]
        if all(keyword.find(line.text) for keyword in keywords)
    ]
    return Hits(hits, len(calls) == MAX_CALLS or lookup.results[-1].truncated)


def _root(word: str) -> str:
    """How each form of the word begins, which its stem may not: "pricing" has the stem "price"."""
    return re.sub("(?<=[a-z]{3})[eiy]$", "", commonprefix((word, stem(word))))  # noqa: RUF071


def _around(line: Line, keyword: Keyword) -> Line:
    """A company's own table may hold a whole call in one row."""
    found = keyword.find(line.text)
    if not found or len(line.text) <= LONGEST_QUOTE:
        return line
    start = max(0, found.start() - LONGEST_QUOTE // 2)
    return replace(line, text=f"{'…' * bool(start)}{line.text[start : start + LONGEST_QUOTE]}…")
