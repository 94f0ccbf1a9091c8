"""Several pipelines as one funnel. Stages with one label and one outcome are one stage."""

from collections.abc import Iterable
from typing import Literal

from adapters.crms.connector import Stage
from adapters.crms.hubspot.api import Json
from adapters.crms.wire import Rejected

_OUTCOMES = ("open", "won", "lost")


class Pipelines:
    def __init__(self, pipelines: Iterable[Json]) -> None:
        self.labels: dict[str, str] = {}  # of pipelines, by id
        self.names: dict[str, str] = {}  # of stages, by id
        self.qualified: set[str] = set()  # the ids of those that end a lead with a deal
        self._ids: dict[str, dict[str, str]] = {}  # of stages, by pipeline and name
        self._stages: dict[str, Stage] = {}
        self._order: list[str] = []
        for pipeline in _in_order(pipelines):
            self._add(pipeline)

    @property
    def stages(self) -> tuple[Stage, ...]:
        stages = (self._stages[name] for name in self._order)
        return tuple(sorted(stages, key=lambda stage: _OUTCOMES.index(stage.outcome or "open")))

    def place(self, name: str, pipeline: str | None, key: str) -> tuple[str, str]:
        """The ids of a pipeline and its stage. A record stays in its pipeline; a new one takes the first."""
        allowed = {pipeline: self._ids[pipeline]} if pipeline and pipeline in self._ids else self._ids
        for each, stages in allowed.items():
            for known, stage_id in stages.items():
                if known.casefold() == name.casefold():
                    return each, stage_id
        labels = " or ".join(self.labels[each] for each in allowed)
        names = ", ".join(dict.fromkeys(known for stages in allowed.values() for known in stages))
        raise Rejected(f'"{name}" is not a stage of {labels}. Choose one of: {names}.', (key,))

    def _add(self, pipeline: Json) -> None:
        self.labels[pipeline["id"]] = pipeline["label"]
        ids: dict[str, str] = self._ids.setdefault(pipeline["id"], {})
        for stage in _in_order(pipeline["stages"]):
            name, facts = stage["label"].strip(), stage.get("metadata") or {}
            outcome = _outcome(facts)
            if name in self._stages and self._stages[name].outcome != outcome:
                name = f"{name} ({pipeline['label']})"
            chance = round(float(facts["probability"]) * 100, 8) if facts.get("probability") else None
            self._stages.setdefault(name, Stage(name, outcome, chance))
            self.names[stage["id"]], ids[name] = name, stage["id"]
            if facts.get("leadState") == "QUALIFIED" or stage["id"] == "qualified-stage-id":
                self.qualified.add(stage["id"])
        position = len(self._order)
        for name in reversed(ids):  # a new stage goes before the next one that is known
            if name in self._order:
                position = min(position, self._order.index(name))
            else:
                self._order.insert(position, name)


def _in_order(items: Iterable[Json]) -> list[Json]:
    return sorted(items, key=lambda each: (bool(each.get("archived")), each["displayOrder"]))


def _outcome(facts: Json) -> Literal["open", "won", "lost"]:
    if facts.get("isClosed") != "true":
        return "open"
    return "won" if float(facts.get("probability") or 0) == 1 else "lost"
