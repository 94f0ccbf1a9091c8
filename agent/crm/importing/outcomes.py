"""Whether each deal is open, won or lost. Where a file leaves that in doubt, the admin is asked."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from agent.crm.importing.cells import Record
from agent.crm.importing.choices import OTHERS, STATUSES
from agent.crm.importing.layout import Layout
from agent.crm.importing.messages import say
from agent.crm.importing.report import SheetReport, Undecided, some, typed
from agent.crm.importing.store import Store
from agent.crm.importing.vocabulary import meaning, stage_meaning
from agent.text.terms import fold, squash

_OPEN_STAGES = "open stages"  # found to be so, and not asked about in a week when they look otherwise
# A mark is the field that suggests a deal has closed, or one of these two probabilities.
_CERTAIN, _HOPELESS = "100%", "0%"
_ENDED = {"is_closed", "is_active", "is_archived", "closed_on"}
_OTHER_EVIDENCE = ("is_won", "is_lost", "won_on", "lost_on", "probability")
# In the order asked. A weak mark is left over from a reopened deal, if these outcomes have their own stages.
_MARKS = {
    "is_closed": None,
    "is_active": None,
    "is_archived": None,
    "forecast_category": None,
    "loss_reason": {"lost"},
    "closed_on": {"won", "lost"},
    _CERTAIN: {"won"},
    _HOPELESS: {"lost"},
}


class _Signs(NamedTuple):
    stage: str | None
    status: str | None
    flagged: str | None = None  # won, lost or open, by a column that says just that
    category: str | None = None
    marks: frozenset[str] = frozenset()


class _Reading(NamedTuple):
    status: str
    by_stage: bool = False
    word: tuple[str, str] | None = None  # the field and the word that nothing explains
    marks: frozenset[str] = frozenset()  # that nothing explains


@dataclass
class _Deals:
    """Those that have one word as their stage."""

    row: int
    timing: set[str] = field(default_factory=set)  # of their close dates: past, ahead, none
    alive: bool = False  # one has a chance between none and all
    marked: bool = True  # every one has a mark


class Outcomes:
    """Reads rows one by one. Whether to ask depends on them all, so that is left to `conclude`."""

    def __init__(self, store: Store, layout: Layout, day: str, report: SheetReport) -> None:
        self._store, self._layout, self._day, self._report = store, layout, day, report
        self._chosen = {squash(word): status for word, status in layout.choices.stages.items()}
        self._open_before = set(store.noted(_OPEN_STAGES) or ())
        self._has_only_words = layout.positions.keys().isdisjoint((*_MARKS, *_OTHER_EVIDENCE))
        self._read = lru_cache(1 << 12)(self._read_signs)
        self._unknown: dict[tuple[str, str], _Deals] = {}
        self._marked: dict[str, dict[str | None, int]] = defaultdict(dict)  # each stage's first row
        self._hopeful: set[str | None] = set()  # stages
        self._staged: set[str] = set()  # the outcomes that have a stage of their own
        self._inferred = 0
        self._closed_on_is_forecast = False

    def status_of(self, record: Record) -> str:
        signs = self._signs(record)
        reading = self._read(signs)
        if reading.by_stage:
            self._staged.add(reading.status)
        elif reading.status == "open":
            self._observe(record, signs, reading)
        elif not signs.flagged:
            self._inferred += 1
        return reading.status

    def conclude(self) -> None:
        try:
            self._ask_if_in_doubt()
        except Undecided as question:
            if self._layout.sheet.asks:
                raise
            self._layout.sheet.excuse(question)  # those deals count as open until it is answered
        else:
            if unknown := {word for _, word in self._unknown}:
                self._store.note(_OPEN_STAGES, sorted(self._open_before | unknown))
        if self._inferred:
            self._report.note("closed_by_evidence", count=self._inferred)

    def _ask_if_in_doubt(self) -> None:
        stored = "SELECT DISTINCT stage FROM opportunities WHERE org = :org AND status <> 'open'"
        known = self._staged.union(stage_meaning(stage or "") or "" for stage in self._store.column(stored))
        doubts = {
            word: deals for word, deals in self._unknown.items() if self._in_doubt(word[1], deals, known)
        }
        if doubts:
            ((column, word), deals), *others = doubts.items()
            problem = say("which_status", word=word, option=typed(word))
            if others:
                problem = say(
                    "other_stages", problem=problem, words=some((each[1] for each, _ in others), 12)
                )
            raise self._question(deals.row, column, problem, word)
        for mark, explained_by in _MARKS.items():
            rows = [
                row
                for stage, row in self._marked[mark].items()
                if mark != _HOPELESS or stage in self._hopeful
            ]
            is_forecast = mark == "closed_on" and self._closed_on_is_forecast
            if rows and not is_forecast and not (explained_by and explained_by <= known):
                column = "probability" if mark in (_CERTAIN, _HOPELESS) else mark
                problem = say("marked_closed", option=typed(self._name_of(mark)))
                raise self._question(min(rows), column, problem, self._name_of(mark))

    def _signs(self, record: Record) -> _Signs:
        get, flagged = record.get, None
        if self._has_only_words:
            return _Signs(get("stage"), get("status"))
        if get("is_won") in ("won", "lost"):
            flagged = record["is_won"]
        elif get("is_lost") or (get("is_closed") and "is_won" in record):
            flagged = "lost"
        elif get("is_closed") and "is_lost" in record:
            flagged = "won"
        elif get("is_closed") is False:
            flagged = "open"
        marks = {
            mark for mark in ("is_closed", "is_archived", "loss_reason", "won_on", "lost_on") if get(mark)
        }
        if not get("is_active", True):  # some exports leave it empty for no
            marks.add("is_active")
        if (get("closed_on") or "9") <= self._day:
            marks.add("closed_on")
        if get("probability") in (0, 100):
            marks.add(_CERTAIN if record["probability"] else _HOPELESS)
        category = get("forecast_category") and meaning("forecast_category", record["forecast_category"])
        return _Signs(get("stage"), get("status"), flagged, category, frozenset(marks))

    def _read_signs(self, signs: _Signs) -> _Reading:
        """The admin's word counts first, then the CRM's flags, its status, its stage, and all the rest."""
        words = {name: word for name, word in (("status", signs.status), ("stage", signs.stage)) if word}
        meanings = {name: stage_meaning(word) for name, word in words.items()}
        for name, word in words.items():
            if (chosen := self._chosen.get(squash(word))) and (
                chosen != "open" or meanings[name] in STATUSES[1:]
            ):
                return _Reading(chosen, by_stage=True)
            if chosen or (meanings[name] != "unclear" and word in self._open_before):
                meanings[name] = "open"
        if signs.flagged in ("won", "lost"):
            return _Reading(signs.flagged)
        if fold(signs.status or "") == "open":
            return _Reading("open")
        for said in meanings.values():
            if said == "won" and signs.marks >= {"is_active", "loss_reason"}:
                return _Reading("lost")  # as Odoo has a deal that was lost after all
            if said in ("won", "lost", "deleted"):
                return _Reading(said, by_stage=True)
        if signs.flagged == "open":
            return _Reading("open")
        unknown = [(name, words[name]) for name in reversed(words) if meanings[name] != "open"]
        return self._weigh(signs, max(unknown, key=lambda each: meanings[each[0]] == "unclear", default=None))

    def _weigh(self, signs: _Signs, word: tuple[str, str] | None) -> _Reading:
        """No word closes the deal, so it takes two signs that agree."""
        marks = signs.marks | ({"forecast_category"} if signs.category == "closed" else set())
        answers = {mark: self._chosen.get(squash(self._name_of(mark))) for mark in _MARKS if mark in marks}
        if answer := next((each for each in answers.values() if each in ("won", "lost")), None):
            return _Reading(answer)
        marks -= {mark for mark, answer in answers.items() if answer}
        if signs.category in ("won", "lost"):
            return _Reading(signs.category)
        if len(dated := marks & {"won_on", "lost_on"}) == 1:
            return _Reading(min(dated).removesuffix("_on"))
        ended = marks & {*_ENDED, "forecast_category"} or (word and stage_meaning(word[1]) == "unclear")
        against = len(marks & {"loss_reason", _HOPELESS}) + bool(word and signs.category == "omitted")
        if _CERTAIN not in marks and against + bool(ended) > 1:
            return _Reading("lost")
        if not against and ((ended and _CERTAIN in marks) or (word and "forecast_category" in marks)):
            return _Reading("won")
        return _Reading("open", word=word, marks=marks)

    def _observe(self, record: Record, signs: _Signs, reading: _Reading) -> None:
        get = record.get
        day = get("closed_on") or get("close_date") or get("expected_close_on")
        has_dates = not record.keys().isdisjoint(("closed_on", "close_date", "expected_close_on"))
        ahead = bool(day and day > self._day)
        self._closed_on_is_forecast |= ahead and bool(get("closed_on"))
        if get("probability"):
            self._hopeful.add(signs.stage)
        if reading.word:
            deals = self._unknown.setdefault(reading.word, _Deals(record["row"]))
            deals.timing.add("ahead" if ahead or (has_dates and not day) else "past" if day else "none")
            deals.alive |= 0 < (get("probability") or 0) < 100 or signs.category == "open"
            deals.marked &= bool(reading.marks) or signs.category == "omitted"
        for mark in reading.marks:
            if not (_MARKS.get(mark) and (signs.category == "open" or (mark == _CERTAIN and ahead))):
                self._marked[mark].setdefault(signs.stage, record["row"])

    def _in_doubt(self, word: str, deals: _Deals, known: set[str]) -> bool:
        said = stage_meaning(word)
        if said == "unclear":
            return True
        if deals.alive or self._chosen.get(OTHERS):
            return False
        if said == "doubtful" or deals.marked:
            return True
        if known >= {"won", "lost"}:
            return deals.timing == {"past"}
        # Some deals have closed, so this may be the missing outcome. Lost deals often keep a date ahead.
        return bool(self._staged) or deals.timing != {"ahead"}

    def _name_of(self, mark: str) -> str:
        """As `--stage` takes it."""
        return self._layout.header(mark) if mark in self._layout.positions else mark

    def _question(self, row: int, column: str, problem: str, about: str) -> Undecided:
        answers = (f"{typed(about)}={status}" for status in ("won", "lost", "open"))
        return Undecided(self._layout.refusal(row, column, problem), "stage", answers)
