"""What a model says of a call, kept only where the transcript bears it out."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from statistics import fmean
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, ValidationError

from agent.abilities.calls.store import Row
from agent.abilities.calls.transcript import Line, find_quote
from agent.crm.customers import spelling
from agent.text.language import Sentences

Task = Literal[
    "find_problem", "confirm_budget", "identify_decider", "present_price", "agree_timeline", "next_step"
]
Skill = Literal["questioning", "listening", "handling_objections", "explaining_value"]
Dimension = Literal["budget", "authority", "need", "timeline", "champion"]
TASKS, SKILLS = get_args(Task), get_args(Skill)

_Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
_Score = Annotated[int, Field(ge=1, le=5)]
_AS_KEY = BeforeValidator(lambda name: str(name).strip().lower().replace(" ", "_"))


class _Quoted(BaseModel):
    quote: _Words


class _Point(_Quoted):
    text: _Words


class _Objection(_Point):
    resolved: bool | None = None


class _Mention(_Quoted):
    name: _Words
    topic: str | None = None


class _Task(_Quoted):
    task: Annotated[Task, _AS_KEY]
    completed: bool


class _Scored(_Quoted):
    score: _Score
    comment: str | None = None


class _Skill(_Scored):
    skill: Annotated[Skill, _AS_KEY]


class _Dimension(_Scored):
    dimension: Annotated[Dimension, _AS_KEY]

    @property
    def in_words(self) -> str:
        return f"{self.dimension} {self.score}/5 {self.comment or ''}".strip()


_Q = TypeVar("_Q", bound=_Quoted)
_SECTIONS: dict[str, type[_Quoted]] = {
    "summary": _Point,
    "needs": _Point,
    "objections": _Objection,
    "competitors": _Mention,
    "tasks": _Task,
    "skills": _Skill,
    "dimensions": _Dimension,
}
_THE_CUSTOMERS = ("needs", "objections")


def object_in(reply: str) -> dict[str, Any] | None:
    """Models put their thinking, a code fence or a greeting around what was asked for."""
    reply = reply.rpartition("</think>")[2]
    for start in re.finditer(r"\{", reply):
        try:
            found, _ = json.JSONDecoder(strict=False).raw_decode(reply, start.start())
        except (ValueError, RecursionError):
            continue
        if found.keys() & _SECTIONS.keys():
            return dict(found)
    return None


class Findings:
    """Of one call, gathered part by part."""

    def __init__(self) -> None:
        self.dropped = 0
        self._kept: dict[str, list[Any]] = defaultdict(list)

    def __len__(self) -> int:
        return sum(map(len, self._kept.values()))

    def add(self, reply: dict[str, Any], lines: Sequence[Line]) -> None:
        for section, shape in _SECTIONS.items():
            items = reply.get(section) or []
            for item in items if isinstance(items, list) else [items]:
                theirs = section in _THE_CUSTOMERS
                if (checked := _checked(item, shape, lines, theirs=theirs)) is None:
                    self.dropped += 1
                elif checked not in self._kept[section]:
                    self._kept[section].append(checked)

    def rows(self, deal_id: str | None, day: date | None, say: Sentences) -> dict[str, list[Row]]:
        """By table. A task is done if any part did it, and the last word on a dimension stands."""
        kept = self._kept
        tasks = {each.task: each for each in sorted(kept["tasks"], key=lambda each: each.completed)}
        dimensions = {each.dimension: each for each in kept["dimensions"]}.values()
        mentions = {(spelling(each.name), each.topic): each for each in kept["competitors"]}.values()
        points = [
            *(("summary", each.text, None, each.quote) for each in kept["summary"]),
            *(("need", each.text, None, each.quote) for each in kept["needs"]),
            *(("objection", each.text, each.resolved, each.quote) for each in kept["objections"]),
            *(("dimension", each.in_words, None, each.quote) for each in dimensions),
        ]
        return {
            "call_findings": [
                {"kind": kind, "finding": text, "resolved": resolved, "quote": quote}
                for kind, text, resolved, quote in {point[:2]: point for point in points}.values()
            ],
            "competitor_mentions": [
                {"competitor": each.name, "topic": each.topic, "quote": each.quote} for each in mentions
            ],
            "task_evaluations": [
                {"task": say(f"tasks.{each.task}"), "completed": each.completed, "quote": each.quote}
                for each in tasks.values()
            ],
            "skill_evaluations": list(self._skills(say)),
            # Whoever sees the deal sees these rows, and may not see the call. So its words stay with it.
            "deal_dimensions": [
                {"opportunity_id": deal_id, "dimension": each.dimension, "score": each.score}
                | {"assessed_on": day, "evidence": say("from_call", day=day)}
                for each in (dimensions if deal_id and day else ())
            ],
        }

    def _skills(self, say: Sentences) -> Iterator[Row]:
        """Of several scores for a skill, the one nearest to their mean, so that its quote still fits."""
        for skill in SKILLS:
            if scored := [each for each in self._kept["skills"] if each.skill == skill]:
                mean = fmean(each.score for each in scored)
                _, _, typical = min((abs(each.score - mean), at, each) for at, each in enumerate(scored))
                yield {**typical.model_dump(), "skill": say(f"skills.{skill}")}


def _checked(item: object, shape: type[_Q], lines: Sequence[Line], *, theirs: bool) -> _Q | None:
    try:
        finding = shape.model_validate(item)
    except ValidationError:
        return None
    said = find_quote(finding.quote, lines, theirs=theirs)
    if said is None or (isinstance(finding, _Mention) and spelling(finding.name) not in spelling(said.text)):
        return None
    return finding.model_copy(update={"quote": said.text})
