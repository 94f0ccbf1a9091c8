"""A CRM's own record of what each deal's stage, amount and close date became, as `opportunity_changes`.

The values are kept as they came, and a deal's changes are worked out from all of them each time. So it does
not matter in which order they come, or how often.
"""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, date, datetime, tzinfo
from functools import lru_cache
from itertools import groupby, islice, takewhile
from operator import itemgetter
from typing import Any, NamedTuple

from agent.crm.importing.history import TRACKED
from agent.crm.importing.removals import stored_ids
from agent.crm.importing.store import AUTO, Store

Past = tuple[float, str, Any]  # seconds since 1970, one of TRACKED, and its value. An amount is unconverted
Change = tuple[str, str | None, str | None]  # the day, the old value and the new

_BATCH = 2000
_GIVEN = "(SELECT value FROM json_each(:ids))"


class _Deal(NamedTuple):
    id: str
    stage: str | None
    status: str
    amount: float | None
    original_amount: float | None
    expected_close_on: str | None


class PastValues:
    """They wait in a database of their own, which sorts them by deal on the disk."""

    def __init__(self, zone: tzinfo | None) -> None:
        self._waiting = sqlite3.connect("")
        self._waiting.execute("CREATE TABLE past (deal, at, field, value)")
        self._zone = zone
        self._day_of = lru_cache(1 << 14)(lambda at: datetime.fromtimestamp(at, zone).date().isoformat())

    def close(self) -> None:
        self._waiting.close()

    def add(self, values: Iterable[tuple[str, float, str, object]]) -> None:
        """Each is the CRM's id of a deal, and a `Past`."""
        self._waiting.executemany("INSERT INTO past VALUES (?, ?, ?, ?)", values)

    def first_day(self) -> date | None:
        (first,) = self._waiting.execute("SELECT min(at) FROM past").fetchone()
        return first and datetime.fromtimestamp(first, UTC).astimezone(self._zone).date()

    def write(self, store: Store, pulled: Collection[str]) -> None:
        """After the deals themselves. Those that were `pulled` may have had their past come before them."""
        others = set(pulled) if store.value("SELECT 1 FROM past_values WHERE org = :org") else set()

        def deals() -> Iterator[tuple[str, list[Past]]]:
            rows = self._waiting.execute("SELECT * FROM past ORDER BY deal, rowid")
            for deal, its in groupby(rows, itemgetter(0)):
                others.discard(deal)
                yield deal, [row[1:] for row in its]
            yield from ((deal, []) for deal in others)

        remaining = deals()
        while batch := dict(islice(remaining, _BATCH)):
            self._write_changes(store, _joined_with_kept(store, batch))

    def _write_changes(self, store: Store, pasts: dict[str, list[Past]]) -> None:
        by_id = {ours: pasts[theirs] for theirs, ours in stored_ids(store, "opportunities", pasts).items()}
        ids, recorded = json.dumps(list(by_id)), defaultdict(list)
        for deal_id, field, *row in store.run(
            "SELECT opportunity_id, field, id, changed_on, old_value, new_value FROM opportunity_changes "
            f"WHERE org = :org AND opportunity_id IN {_GIVEN} ORDER BY +changed_on, +id",
            ids=ids,
        ):
            recorded[deal_id, field].append(row)
        dropped: list[str] = []
        added: list[tuple[str | None, ...]] = []
        found = f"SELECT {', '.join(_Deal._fields)} FROM opportunities WHERE org = :org AND id IN {_GIVEN}"
        for deal in map(_Deal._make, store.run(found, ids=ids).fetchall()):
            for field, values in self._timelines(deal, by_id[deal.id]).items():
                rows = recorded.get((deal.id, field), ())
                had = [(day, old, new) for _, day, old, new in rows]
                changes = _changes(values, had, _text(getattr(deal, field)))
                if changes != had:
                    same = sum(
                        1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(changes, had, strict=False))
                    )
                    dropped += (row[0] for row in rows[same:])
                    added += ((deal.id, field, *change) for change in changes[same:])
                if field == "expected_close_on" and deal.status != "open" and not deal.expected_close_on:
                    store.update("opportunities", deal.id, {field: values[-1][1]})  # its last forecast
        last = store.last_history_id()
        store.run(
            f"DELETE FROM opportunity_changes WHERE org = :org AND id IN {_GIVEN}", ids=json.dumps(dropped)
        )
        store.connection.executemany(
            "INSERT INTO opportunity_changes "
            "(org, id, opportunity_id, field, changed_on, old_value, new_value) VALUES (?, ?, ?, ?, ?, ?, ?)",
            ((store.org, f"{AUTO}{number:012}", *row) for number, row in enumerate(added, last + 1)),
        )

    def _timelines(self, deal: _Deal, past: list[Past]) -> dict[str, list[tuple[str, str | None]]]:
        """By field, each day and value. The close date that a deal gets as it closes is no forecast."""
        closed_at = _closed_at(deal, past)
        rate = deal.amount / deal.original_amount if deal.amount and deal.original_amount else None
        timelines = defaultdict(list)
        for at, field, value in past:
            if field == "amount":
                value = _text(round(value * rate, 2) if value and rate else value or None)
            elif field == "expected_close_on" and at >= closed_at:
                continue
            if field in TRACKED:
                timelines[field].append((self._day_of(at), value))
        return timelines


def _joined_with_kept(store: Store, batch: dict[str, list[Past]]) -> dict[str, list[Past]]:
    found = f"SELECT id, history FROM past_values WHERE org = :org AND id IN {_GIVEN}"
    kept = dict(store.run(found, ids=json.dumps(list(batch))).fetchall())
    joined, changed = {}, []
    for deal, news in batch.items():
        before = list(map(tuple, json.loads(kept[deal]))) if deal in kept else []
        # Values of one moment stay in the order in which they came.
        if past := sorted(dict.fromkeys([*before, *news]), key=itemgetter(0)):
            joined[deal] = past
        if len(past) > len(before):
            changed.append((store.org, deal, json.dumps(past)))
    store.connection.executemany(
        "INSERT OR REPLACE INTO past_values (org, id, history) VALUES (?, ?, ?)", changed
    )
    return joined


def _closed_at(deal: _Deal, past: list[Past]) -> float:
    """When a closed deal last entered its stage."""
    entered = math.inf
    for at, field, value in past if deal.status != "open" else ():
        if field == "stage":
            entered = min(entered, at) if value == deal.stage else math.inf
    return entered


def _changes(values: list[tuple[str, str | None]], had: list[Change], current: str | None) -> list[Change]:
    """`had` is what exports and pulls showed. It stands where the CRM's own record does not reach."""
    first_day, value = values[0]
    changes = [change for change in had if change[0] < first_day]
    if changes:
        value = changes[-1][2]
    elif had and had[0][2] == value and all(had[0][1] != each for _, each in values):
        value = had[0][1] if had[0][1] is None or had[0][0] == first_day else value  # which a pull saw before
    for day, new in values:
        if new != value:
            changes.append((day, value, new))
            value = new
    if had and value != current == had[-1][2] and had[-1][0] >= values[-1][0]:
        changes.append((had[-1][0], value, current))
    return changes


def _text(value: object) -> str | None:
    return f"{value:.15g}" if isinstance(value, int | float) else None if value is None else str(value)
