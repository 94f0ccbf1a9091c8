"""What a complete export lacks is retired: no query sees it, until an export has it again."""

from datetime import date

from agent.crm.importing.report import ImportReport, UnusualLoss, some
from agent.crm.importing.staff import Staff
from agent.crm.importing.store import Store

USUAL_SHARE = 0.2
ALWAYS_USUAL = 5  # unless they are more than half


class Retirement:
    """Made before the import writes anything, so that rows it adds cannot make a loss look small."""

    def __init__(
        self, store: Store, kinds: set[str], today: date, report: ImportReport, *, force: bool
    ) -> None:
        self._store, self._today, self._report, self._force = store, today.isoformat(), report, force
        self._before = {kind: store.count(kind, _listed(kind)) for kind in kinds}

    def retire(self, kind: str, tables: list[str]) -> None:
        lacking = "".join(f" AND id NOT IN (SELECT id FROM {table})" for table in tables)
        retired = f"UPDATE {kind} SET retired_on = :today WHERE org = :org AND {_listed(kind)}{lacking}"
        self._count(kind, self._store.run(retired, today=self._today).rowcount)

    def retire_people(self, staff: Staff, listed: set[str]) -> None:
        """Whoever still owns records stays, or their manager would lose sight of those."""
        lacking = [each for each in staff.members.values() if each.id not in listed and not each.retired_on]
        leaving = [member for member in lacking if not staff.holds_records(member)]
        for member in leaving:
            member.retired_on = self._today
        self._count("people", len(leaving))
        if staying := [member.name for member in lacking if not member.retired_on]:
            self._report.notes.append(
                f"Not in the list, but kept for the records or people they have: {some(staying)}. "
                "If they have left, deactivate them with `salescoach people`."
            )

    def _count(self, kind: str, count: int) -> None:
        before = self._before[kind]
        if count > min(max(ALWAYS_USUAL, before * USUAL_SHARE), before / 2) and not self._force:
            raise UnusualLoss(
                f"--full would retire {count:,} of the {before:,} {kind}, which is unusually many. "
                "Check that the export has no filter, and pass --force if they should go."
            )
        if count:
            self._report.retired[kind] = count


def _listed(kind: str) -> str:
    """No export lists a customer that only deals have named, or a call that came as a transcript."""
    unlisted = {"customers": " AND only_named IS NULL", "conversations": " AND file_digest IS NULL"}
    return "retired_on IS NULL" + unlisted.get(kind, "")
