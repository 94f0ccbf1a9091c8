"""What a complete export lacks is retired: no query sees it, until an export has it again."""

from agent.crm.importing.messages import say
from agent.crm.importing.report import ImportReport, UnusualLoss, some
from agent.crm.importing.staff import Staff
from agent.crm.importing.store import Store
from agent.crm.importing.timeline import Export, Newer

USUAL_SHARE = 0.2
ALWAYS_USUAL = 5  # unless they are more than half


class Retirement:
    """Made before the import writes anything, so that rows it adds cannot make a loss look small."""

    def __init__(self, store: Store, kinds: set[str], report: ImportReport, *, force: bool) -> None:
        self._store, self._report, self._force = store, report, force
        self._before = {kind: store.count(kind, _listed(kind)) for kind in kinds}

    def retire(self, export: Export, tables: list[str], newer: Newer) -> None:
        """`export` is the newest of those in the tables. It cannot know of records that came after it."""
        kind = export.kind
        lacking = "".join(
            f" AND id NOT IN ({ids})" for ids in (newer.ids, *(f"SELECT id FROM {each}" for each in tables))
        )
        retired = (
            f"UPDATE {kind} SET retired_on = :day, exported_at = :at WHERE org = :org AND {_listed(kind)}"
        )
        self._count(kind, self._store.run(retired + lacking, day=export.day, at=export.stored).rowcount)

    def supersede(self, export: Export) -> None:
        """What an older export of the same command has just brought counts as having been there."""
        self._before[export.kind] = max(self._before[export.kind], export.survey.rows)

    def retire_people(self, staff: Staff, listed: set[str], day: str) -> None:
        """Whoever still owns records stays, or their manager would lose sight of those."""
        lacking = [each for each in staff if each.id not in listed and not each.retired_on]
        leaving = [member for member in lacking if not staff.holds_records(member)]
        for member in leaving:
            member.retired_on = day
        self._count("people", len(leaving))
        if staying := [member.name for member in lacking if not member.retired_on]:
            self._report.note("kept_people", names=some(staying))

    def _count(self, kind: str, count: int) -> None:
        before = self._before[kind]
        if is_unusual(count, before) and not self._force:
            raise UnusualLoss(say("unusual_loss", count=count, before=before, kind=say(f"kinds.{kind}")))
        if count:
            self._report.retired[kind] = count


def is_unusual(lost: int, before: int) -> bool:
    return lost > min(max(ALWAYS_USUAL, before * USUAL_SHARE), before / 2)


def _listed(kind: str) -> str:
    """No export lists a customer that only deals have named, or a call that came as a transcript."""
    unlisted = {"customers": " AND only_named IS NULL", "conversations": " AND file_digest IS NULL"}
    return "retired_on IS NULL" + unlisted.get(kind, "")
