"""The stages that a deal can be moved to: the CRM's own list, or else those that the asker's deals show."""

from dataclasses import dataclass
from functools import cached_property

from agent.abilities.updates.editing.refusals import Unfit
from agent.abilities.updates.records import VisibleRecords
from agent.conversation.proposal import Values
from agent.crm.importing.vocabulary import meaning, stage_meaning
from agent.crm.lookup import Lookup
from agent.crm.stages import read_funnel, usual_place
from agent.intents.tokens import joined, words_of
from agent.questions.vocabulary import built_in_vocabulary
from agent.text.language import HAN
from agent.text.terms import fold, squash

_CLOSED = ("won", "lost")


@dataclass(frozen=True)
class Stages:
    records: VisibleRecords

    @cached_property
    def stated(self) -> dict[str, str]:
        stages = self.records.crm.stages(self.records.scope.org)
        return {each.name: each.outcome or _status_of(each.name) for each in stages}

    @cached_property
    def statuses(self) -> dict[str, str]:
        """By stage. Of those with one status, the first is the usual one."""
        if self.stated or not self.records.crm.catalog.has("opportunities", "stage", "status"):
            return self.stated
        used = self.records.read(
            "SELECT stage, status, COUNT(*) AS deals FROM opportunities WHERE stage IS NOT NULL "
            "GROUP BY stage, status ORDER BY deals DESC, stage"
        )
        statuses: dict[str, str] = {}
        for each in used:
            statuses.setdefault(str(each["stage"]), str(each["status"]))
        return statuses

    @cached_property
    def in_order(self) -> list[str]:
        if self.stated:
            return list(self.stated)
        records = self.records
        return list(read_funnel(Lookup(records.crm, records.scope, records.today)).stages)

    def offered(self) -> list[str]:
        """With a way to win and to lose, even for someone who has done neither yet."""
        lacking = (each for each in _CLOSED if not (self.stated or each in self.statuses.values()))
        return [*self.in_order, *map(str.title, lacking)]

    def known(self, words: str) -> str | None:
        """The one that the words surely mean: by its name, its outcome, a part of it or a translation."""
        wanted, names = squash(words), self.in_order
        if exact := [each for each in names if squash(each) == wanted]:
            return exact[0]
        if (status := meaning("status", words)) in _CLOSED:
            return self.of_status(status)
        said, also_called = joined(words_of(words)), built_in_vocabulary().also_called
        gap = "" if HAN.search(said) else " "
        fitting = [each for each in names if said and f"{gap}{said}{gap}" in f" {joined(words_of(each))} "]
        fitting = fitting or [each for each in names if wanted in also_called.get(fold(each), ())]
        if not fitting and (place := _usual(words)) is not None:
            foreign = (each for each in names if bool(HAN.search(each)) != bool(HAN.search(words)))
            fitting = [each for each in foreign if usual_place(fold(each)) == place]
        if fitting[1:]:
            raise Unfit("which_stage", typed=words, stages=fitting)
        return fitting[0] if fitting else None

    def named(self, words: str) -> str:
        """With no list from the CRM, a usual name passes too: a rep may have no deal at that stage yet."""
        if stage := self.known(words):
            return stage
        if not self.stated and _usual(words) is not None:
            return words.title() if words.islower() else words
        raise self.unknown(words)

    def unknown(self, words: str) -> Unfit:
        return Unfit("no_stage", typed=words, stages=self.offered())

    def of_status(self, status: str) -> str:
        fitting = [stage for stage, each in self.statuses.items() if each == status]
        if self.stated and not fitting:
            raise self.unknown(status)
        plain = (each for each in fitting if self.stated and meaning("status", each) == status)
        return next(plain, fitting[0] if fitting else status.title())

    def outcome(self, deal: Values, stage: str, status: str | None = None) -> Values:
        """All that changes with the stage. `status` is for a stage that is not known."""
        has = self.records.crm.catalog.has
        if not has("opportunities", "status"):
            return {"stage": stage}
        status = self.statuses.get(stage) or status or _status_of(stage)
        outcome: Values = {"stage": stage, "status": status}
        if status != deal.get("status") and has("opportunities", "closed_on"):
            outcome["closed_on"] = None if status == "open" else self.records.today.isoformat()
        return outcome


def _status_of(stage: str) -> str:
    return said if (said := stage_meaning(stage) or "") in _CLOSED else "open"


def _usual(words: str) -> float | None:
    """Only of a word or so, since "the new quarter" holds a usual name too."""
    is_short = len(words) <= 4 if HAN.search(words) else words.isalpha()
    return usual_place(fold(words)) if is_short else None
