"""What Prometheus is told. No label comes from a person, a record or the model."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError

from bot.state.records import Records
from bot.state.tables import inbox
from bot.turn.store import Turn

if TYPE_CHECKING:
    from prometheus_client import Metric

_SECONDS = (0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 40, 80, 160)
_STATES = {"waiting": "waiting", "running": "running", "failed": "set_aside"}


class _Meters:
    """This process's counts for one organisation."""

    def __init__(self) -> None:
        from prometheus_client import Counter, Histogram

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"salescoach_{name}", meaning, labels, registry=None)

        self.turns = counter("turns", "Answers worked out.", "answered_by")
        self.tokens = counter("model_tokens", "Tokens that answers took.", "direction")
        self.tools = counter("tool_calls", "Tool calls that answers took.", "tool", "outcome")
        self.seconds = Histogram(
            "salescoach_turn_seconds", "Time to an answer.", ["answered_by"], registry=None, buckets=_SECONDS
        )
        self.real_tools: set[str] = set()  # the model can call any name, but only a real one succeeds


@cache
def _meters(org: str) -> _Meters:
    return _Meters()


def count_turn(turn: Turn) -> None:
    """Once for each answer that was worked out."""
    meters, by = _meters(turn.audience.scope.org), turn.answer.answered_by
    meters.turns.labels(by).inc()
    meters.seconds.labels(by).observe(turn.seconds)
    meters.real_tools.update(step.name for step in turn.steps if step.kind == "tool" and not step.failed)
    for step in turn.steps:
        if step.kind == "model":
            meters.tokens.labels("in").inc(max(step.tokens_in, 0))
            meters.tokens.labels("out").inc(max(step.tokens_out, 0))
        else:
            name = step.name if step.name in meters.real_tools else "other"
            meters.tools.labels(name, "failed" if step.failed else "ok").inc()


@dataclass(frozen=True)
class Scrape:
    """A collector for those organisations that the caller may watch. It blocks."""

    organisations: Sequence[Records]

    def collect(self) -> list["Metric"]:
        from prometheus_client import Metric

        merged: dict[str, Metric] = {}
        for records in self.organisations:
            for own in _families(records):
                family = merged.setdefault(own.name, Metric(own.name, own.documentation, own.type))
                for sample in own.samples:
                    if not sample.name.endswith("_created"):
                        family.add_sample(sample.name, {"org": records.org, **sample.labels}, sample.value)
        return list(merged.values())


def _families(records: Records) -> Iterator["Metric"]:
    from prometheus_client.core import GaugeMetricFamily as Gauge

    meters, rows = _meters(records.org), None
    for meter in (meters.turns, meters.seconds, meters.tokens, meters.tools):
        yield from meter.collect()
    unsettled = select(inbox.c.state, func.count(), func.min(inbox.c.received_at)).filter_by(org=records.org)
    with suppress(SQLAlchemyError):
        rows = records.read(unsettled.where(inbox.c.state.in_(_STATES)).group_by(inbox.c.state))
    yield Gauge("salescoach_state_up", "Whether the state database answered.", rows is not None)
    if rows is None:
        return
    counts, since = {row[0]: row[1] for row in rows}, {row[0]: row[2] for row in rows}
    depth = Gauge("salescoach_inbox_events", "Events that are not done, on all workers.", labels=["state"])
    for state, label in _STATES.items():
        depth.add_metric([label], counts.get(state, 0))
    yield depth
    now = records.clock()
    waited = (now - since.get("waiting", now)).total_seconds()
    yield Gauge("salescoach_inbox_oldest_waiting_seconds", "The age of the oldest waiting event.", waited)
