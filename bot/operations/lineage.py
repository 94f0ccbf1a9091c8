"""How the records that are here relate to a backup's. The audit logs tell, since they lose no entry."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from sqlalchemy import Engine, Row, insert, select

from bot.operations.inspection import until_damage
from bot.state.audit import COMMAND_LINE
from bot.state.tables import audit

Entry = Row[*tuple[Any, ...]]
_Mark = tuple[str, datetime, str, str]  # what erasing leaves alone of an entry

_CARRIED = "carry audit log"
_AT_ONCE = 500


@dataclass(frozen=True)
class Lineage:
    continues: bool = False  # the records here went on from the backup's
    since: Sequence[Entry] = ()  # what the backup lacks of the log here, oldest first

    @classmethod
    def of(cls, present: Engine, backup: Engine) -> Self:
        here, there = _Log(present), _Log(backup)
        unmatched, ids = Counter(there.marks.values()), []
        for entry_id, mark in here.marks.items():
            unmatched[mark] -= 1
            if unmatched[mark] < 0:
                ids.append(entry_id)
        own = there.own()
        return cls(bool(own) and own <= here.own(), list(_entries(present, ids)))

    def entries(self, *actions: str) -> list[Entry]:
        return [entry for entry in self.since if entry.action in actions]

    def carry_log(self, backup: Engine, now: datetime) -> None:
        """A closing entry counts them, so that no later restore takes their records to be here too."""
        if not self.since:
            return
        rows = [
            {name: value for name, value in each._asdict().items() if name != "id"} for each in self.since
        ]
        closing = {"at": now, "person": None, "action": _CARRIED, "place": COMMAND_LINE}
        with backup.begin() as connection:
            connection.execute(
                insert(audit), [*rows, rows[-1] | closing | {"detail": {"entries": len(rows)}}]
            )


class _Log:
    """Of a damaged database, as much as can be read."""

    def __init__(self, state: Engine) -> None:
        self.marks: dict[int, _Mark] = {}
        self._carried: dict[int, int] = {}
        with until_damage(), state.connect() as connection:
            for row in connection.execute(
                select(*audit.c["id", "org", "at", "action", "place"]).order_by("id")
            ):
                self.marks[row.id] = row.org, row.at, row.action, row.place
            closings = connection.execute(select(audit).filter_by(action=_CARRIED))
            self._carried = {row.id: row.detail["entries"] for row in closings}

    def own(self) -> set[_Mark]:
        """Without the entries that were carried over from records which a restore replaced."""
        own, carried = set(), 0
        for entry_id, mark in reversed(self.marks.items()):
            if carried:
                carried -= 1
            else:
                own.add(mark)
                carried = self._carried.get(entry_id, 0)
        return own


def _entries(state: Engine, ids: Sequence[int]) -> Iterator[Entry]:
    for start in range(0, len(ids), _AT_ONCE):
        batch = select(audit).where(audit.c.id.in_(ids[start : start + _AT_ONCE])).order_by("id")
        with until_damage(), state.connect() as connection:
            yield from connection.execute(batch)
