"""The CRM's users. It may take access away, and never gives back what was taken."""

from collections import defaultdict
from collections.abc import Iterator

from adapters.crms.connector import Row
from agent.crm.amendments import Amendments
from agent.crm.importing.amended_people import Amended
from agent.crm.importing.feeds import Feed
from agent.crm.importing.removals import stored_ids
from agent.crm.importing.report import some
from agent.crm.importing.store import Store
from agent.crm.importing.typed_cells import as_text
from agent.crm.importing.vocabulary import meaning
from agent.text.terms import fold
from bot.home import Home
from bot.refreshing.sync.feeding import Feeder, Reading
from bot.refreshing.sync.messages import say
from bot.refreshing.sync.progress import Progress
from bot.refreshing.sync.pulls import Pull

_FACTS = {
    "manager": ("manager", "manager_id", "manager_email"),
    "team": ("team",),
    "region": ("region",),
    "email": ("email",),
}


def feeds_of(reading: Reading, pull: Pull, progress: Progress) -> Iterator[Feed]:
    """An empty cell clears only what the CRM itself had said, so a roster's managers and teams stay."""
    keys = {field: key for key, field in pull.mapped.means.items()}
    groups: dict[frozenset[str], list[Row]] = defaultdict(list)
    for each, row in pull.people.items():
        stated = [fact for fact, fields in _FACTS.items() if any(row.get(keys.get(it, "")) for it in fields)]
        if pull.of.kind or any(row.get(keys.get(it, "")) for it in ("id", "email", "name", "last_name")):
            groups[frozenset({*stated, *progress.stated.get(each, ())})].append(row)
        progress.stated[each] = stated
    for facts, rows in groups.items():
        unsaid = [field for fact, fields in _FACTS.items() if fact not in facts for field in fields]
        feeder = Feeder(reading, pull.of, pull.mapped, without=("is_active", *unsaid))
        feeder.add(rows)
        yield feeder.feed


def deactivate_leavers(
    home: Home, store: Store, pull: Pull, gone: set[str], progress: Progress
) -> Iterator[str]:
    """Each once, so that an admin may let one back in. Their manager goes on seeing their records.

    This runs just before the commit. Should that fail, the next sync finds the same leavers.
    """
    flag = next((key for key, field in pull.mapped.means.items() if field == "is_active"), "")
    inactive = {each for each, row in pull.people.items() if _is_no(row.get(flag))}
    known = set(progress.leavers)
    leaving, returning = (inactive | gone) - known, known & pull.people.keys() - inactive
    progress.leavers = sorted((known | leaving) - returning)
    amended = Amendments(home.state).of(store.org)
    for rows, was_active in (leaving, True), (returning, False):
        people = [
            it for it in _people(store, pull, rows) if amended.get(it, {}).get("active", True) == was_active
        ]
        if people and was_active:
            changes = {person: {"active": False} for person in people}
            Amendments(home.state).record(store.org, changes)
            home.real_records.audit.record(None, "amend people", "sync", changes=changes)
        if people:
            names = some(sorted(store.record("people", person)["name"] for person in people))
            key = "active_again" if not was_active else "deactivated" if progress.syncs else "leavers"
            yield say(key, names=names, number=len(people))


def admins_addresses(store: Store, amended: Amended) -> dict[str, str | None]:
    admins = (person for person, it in amended.items() if it.get("role") == "admin" and "email" not in it)
    return {person: record["email"] for person in admins if (record := store.record("people", person))}


def keep_addresses(store: Store, addresses: dict[str, str | None]) -> Iterator[str]:
    """Or whoever may edit people in the CRM could make any address an admin's."""
    for person, address in addresses.items():
        if (record := store.record("people", person)) and record["email"] not in (address, None):
            store.update("people", person, {"email": address})
            yield say("admins_address", name=record["name"])


def _is_no(cell: object) -> bool:
    return cell is not None and meaning("truth", as_text(cell, None)) == "no"


def _people(store: Store, pull: Pull, rows: set[str]) -> set[str]:
    if pull.of.kind:
        return set(stored_ids(store, "people", rows).values())
    found: set[str] = set()
    for row in (pull.people[each] for each in rows):
        cells = {field: as_text(row[key], None) for key, field in pull.mapped.means.items() if row.get(key)}
        column = "email" if "email" in cells else "name"
        named = f"SELECT id FROM people WHERE org = :org AND fold({column}) = :cell"
        ids = stored_ids(store, "people", [cells["id"]]).values() if "id" in cells else ()
        if len(fitting := {*ids} or store.column(named, cell=fold(cells.get(column, "")))) == 1:
            found |= fitting
    return found
