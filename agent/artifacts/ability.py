"""How artifacts join a turn: the model's tools, and what can be drawn or sent again without it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from agent.abilities import Ability, Asked, Background
from agent.artifacts.artifact import FORMATS, IN_CHAT, Artifact
from agent.artifacts.rows import last_shown
from agent.artifacts.store import Artifacts
from agent.artifacts.suited import suited_chart
from agent.artifacts.wording import sentences
from agent.crm.reader import Crm
from agent.crm.saved import MAX_QUESTION, SavedQuestions
from agent.events import Answer, Listing
from agent.language import LANGUAGES

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

FEWEST_BARS = 3  # two figures are compared faster than a picture loads

_LISTED = 12
_FILES = {"word": "docx", "markdown": "md", "excel": "xlsx", "网页": "html"}


class Studio(Ability):
    def __init__(self, crm: Crm, saved: SavedQuestions, *, automatic_charts: bool = True) -> None:
        self._crm = crm
        self._saved = saved
        self._automatic_charts = automatic_charts

    def tools(self) -> Sequence["BaseTool"]:
        from agent.artifacts.tools import create, push_to_front, str_replace

        return create, str_replace, push_to_front

    def background(self, asked: Asked) -> Background:
        latest = list(Artifacts(asked.thread).latest(asked.question).values())[-_LISTED:]
        listed = [{"object_id": a.id, "kind": a.kind, "title": a.title, "version": a.version} for a in latest]
        return Background({"artifacts": listed})

    def answer(self, asked: Asked) -> Answer | None:
        match _request(asked.question.text):
            case "chart_that", _:
                return self._chart_that(asked)
            case "chart_of", question:
                answer = self._saved.answer(question, asked.asker, asked.previous)
                return answer and self._with_chart(asked, answer, unasked=False)
            case "again", form:
                return _again(asked, _FILES.get(form.lower(), form.lower()))
            case "paste", _:
                return _again(asked, IN_CHAT)
        return None

    def finish(self, asked: Asked, answer: Answer) -> Answer:
        if self._automatic_charts and answer.follow_up.get("chart") and not answer.artifacts:
            return self._with_chart(asked, answer, unasked=True)
        return answer

    def _with_chart(self, asked: Asked, answer: Answer, *, unasked: bool) -> Answer:
        listing = next((each for each in answer.listings if each.shown), None)
        if unasked and not (listing and len(listing.result.rows) >= FEWEST_BARS):
            return answer
        if chart := listing and self._chart(asked, listing):
            return replace(answer, artifacts=(chart,))
        if unasked or answer.choices:
            return answer
        return replace(answer, notes=(*answer.notes, sentences(asked.asker.language)("nothing_to_draw")))

    def _chart_that(self, asked: Asked) -> Answer | None:
        """It carries on what the table was about, so that "and last month?" can still follow."""
        previous = asked.previous
        listing = last_shown(asked.earlier[-1:])
        if not (previous and listing and (chart := self._chart(asked, listing))):
            return None
        return Answer(
            sentences(asked.asker.language)("here.chart"),
            "saved question",
            (replace(listing, shown=False),),
            follow_up=previous.follow_up,
            artifacts=(chart,),
        )

    def _chart(self, asked: Asked, listing: Listing) -> Artifact | None:
        blank = Artifacts(asked.thread).create("chart", listing.title, "")
        currency = self._crm.organisation(asked.asker.scope.org).currency
        return suited_chart(replace(blank, currency=currency), listing)


def _again(asked: Asked, form: str) -> Answer | None:
    """The last answer's artifacts. "It" may mean something else once another answer has come between."""
    previous = asked.previous
    if not (previous and previous.artifacts):
        return None
    if form and not all(form in FORMATS[each.kind] for each in previous.artifacts):
        return None
    return Answer(
        sentences(asked.asker.language)("here.file" if form not in ("", IN_CHAT) else "here.again"),
        "saved question",
        tuple(replace(each, shown=False) for each in previous.listings),
        follow_up=previous.follow_up,
        citations=previous.citations,
        artifacts=tuple(replace(each, format=form or each.format) for each in previous.artifacts),
    )


def _request(text: str) -> tuple[str, str] | None:
    """Which request the whole message is, and the words that fill its one gap."""
    if len(text) <= MAX_QUESTION:
        phrase = " ".join(unicodedata.normalize("NFKC", text).split()).strip("!?.。~ ")
        for request, pattern in _patterns():
            if match := pattern.fullmatch(phrase):
                return request, next(filter(None, match.groupdict().values()), "")
    return None


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (request, re.compile(f"(?:{say.entry('please')})?(?:{pattern})(?:{say.entry('thanks')})?", re.I))
        for say in map(sentences, LANGUAGES)
        for request, patterns in say.entry("requests").items()
        for pattern in patterns
    ]
