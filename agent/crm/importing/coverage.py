"""Whether a manager's quota is her own or her whole team's. Few files say, so the admin is asked once."""

from collections.abc import Mapping

from agent.core.errors import InputRefused
from agent.crm.importing.amended_people import Amended
from agent.crm.importing.choices import OTHERS, check
from agent.crm.importing.messages import refused, say
from agent.crm.importing.report import ImportReport, Undecided, some, typed
from agent.crm.importing.staff import Member, Staff
from agent.crm.importing.store import Store
from agent.text.terms import fold

_ANSWERS = "quotas"  # They go by person, as next year's file has other headers.


class Coverage:
    """Made before the import writes anything, since it asks only about what the import brings."""

    def __init__(self, store: Store, staff: Staff, amended: Amended) -> None:
        self._store, self._staff, self._amended = store, staff, amended
        self._former_managers = set(self._bosses().values())

    def settle(self, given: Mapping[str, str], incoming: list[str], report: ImportReport) -> None:
        """`given` is by name, email address or id. `incoming` are the tables of this import's quotas."""
        store, bosses = self._store, self._bosses()
        brought = " OR ".join(f"id IN (SELECT id FROM {table})" for table in incoming) or "false"
        managers = [member for member in self._staff if member.id in bosses.values()]
        stated = self._stated(given, managers)
        answers = (store.noted(_ANSWERS) or {}) | stated
        if stated:
            store.note(_ANSWERS, answers)
        reps = dict.fromkeys(bosses.keys() - bosses.values(), "own")
        for person, covers in (answers | reps).items():
            store.run(
                "UPDATE quotas SET covers = :covers WHERE org = :org AND owner_id = :person "
                f"AND (covers IS NULL OR (:stated AND ({brought})))",
                person=person,
                covers=covers,
                stated=person in stated,
            )
        unsaid = f"SELECT owner_id, max({brought}) FROM quotas WHERE org = :org AND covers IS NULL"
        is_brought = dict(store.run(f"{unsaid} AND retired_on IS NULL GROUP BY 1").fetchall())
        unclear = [member for member in managers if member.id in is_brought]
        if asked := [each for each in unclear if is_brought[each.id] or each.id not in self._former_managers]:
            who = self._reference(asked[0])
            problem = say("whose_quota", name=asked[0].name, who=who)
            if asked[1:]:
                problem = say("other_quotas", problem=problem, names=some(each.name for each in asked[1:]))
            raise Undecided(InputRefused(problem), "quota", (f"{who}=team", f"{who}=own"))
        for member in unclear:
            report.note("whose_quota", name=member.name, who=self._reference(member))

    def _bosses(self) -> dict[str, str]:
        """By the id of whoever has one."""
        bosses = {member.id: member.manager_id for member in self._staff if not member.retired_on}
        bosses |= {
            person: each["manager_id"] for person, each in self._amended.items() if "manager_id" in each
        }
        return {person: boss for person, boss in bosses.items() if boss}

    def _stated(self, given: Mapping[str, str], managers: list[Member]) -> dict[str, str]:
        for covers in given.values():
            check("--quota", covers, ("own", "team"))
        with_quota = self._store.column("SELECT owner_id FROM quotas WHERE org = :org")
        stated = {each.id: given[OTHERS] for each in managers if OTHERS in given and each.id in with_quota}
        for reference in given.keys() - {OTHERS}:
            if len(found := self._matching(reference)) != 1:
                names = some((self._reference(member) for member in managers), 12)
                raise refused("no_such_manager", given=reference, names=names or "–")
            stated[found[0].id] = given[reference]
        return stated

    def _matching(self, reference: str) -> list[Member]:
        return [
            member
            for member in self._staff
            if fold(reference) in (fold(typed(each or "")) for each in (member.name, member.email, member.id))
        ]

    def _reference(self, member: Member) -> str:
        is_plain = len(self._matching(typed(member.name))) == 1
        return typed(member.name if is_plain else member.email or member.id)
