"""What a person, a team or a whole Scope is meant to win in a period, with no quota counted twice."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from agent.core.scope import Scope
from agent.crm.people import Directory

_Daily = dict[str | None, dict[int, float]]  # by person, then by day


class Quota(NamedTuple):
    owner_id: str | None
    starts_on: date
    ends_on: date
    amount: float
    covers: str | None  # own or team, if anyone has said


class Target(NamedTuple):
    amount: float = 0
    owners: frozenset[str | None] = frozenset()  # whose wins count towards it


class Quotas:
    """A quota is spread evenly over its days. Where two cover a day, the one for the shorter period holds."""

    def __init__(
        self, quotas: Iterable[Quota], people: Directory, scope: Scope, first: date, last: date
    ) -> None:
        self._people, self._scope = people, scope
        self._own: _Daily = defaultdict(dict)
        self._team: _Daily = defaultdict(dict)
        self.assumed: dict[str, str] = {}  # how a manager's quota was read, where nobody has said
        quotas = sorted(quotas, key=lambda quota: (-_days(quota), quota.amount))
        for quota in quotas:
            days = range(max(quota.starts_on, first).toordinal(), min(quota.ends_on, last).toordinal() + 1)
            daily = self._team if (quota.covers or self._likely(quota, quotas)) == "team" else self._own
            daily[quota.owner_id] |= dict.fromkeys(days, quota.amount / _days(quota))

    @property
    def own(self) -> dict[str | None, float]:
        """By person, without what a manager carries for their team."""
        return {owner_id: round(sum(daily.values()), 2) for owner_id, daily in self._own.items()}

    def of(self, group: Collection[str | None] | None = None) -> Target:
        """For these people together, or else the Scope. A team's quota replaces those of its members."""
        teams = [
            ({leader, *below}, daily)
            for leader, daily in self._team.items()
            if all(map(self._scope.includes, below := self._below(leader)))
            and (group is None or (below or {leader}) <= set(group))
        ]
        single = [({owner}, daily) for owner, daily in self._own.items() if group is None or owner in group]
        counted: dict[int, set[str | None]] = defaultdict(set)  # by day
        amount = 0.0
        for members, daily in (*sorted(teams, key=lambda team: -len(team[0])), *single):
            for day, share in daily.items():
                if counted[day].isdisjoint(members):
                    counted[day] |= members
                    amount += share
        return Target(round(amount, 2), frozenset().union(*counted.values()))

    def _likely(self, quota: Quota, quotas: list[Quota]) -> str:
        """A manager's number is the team's if it is nearer to the sum of theirs than to the largest."""
        if not (quota.owner_id and (below := self._below(quota.owner_id))):
            return "own"
        theirs = {
            each.owner_id: each.amount / _days(each)
            for each in quotas
            if each.owner_id in below and each.starts_on <= quota.ends_on and quota.starts_on <= each.ends_on
        }.values()
        is_team = (quota.amount / _days(quota)) ** 2 > max(theirs, default=0) * sum(theirs)
        self.assumed[quota.owner_id] = "team" if is_team else "own"
        return self.assumed[quota.owner_id]

    def _below(self, owner_id: str | None) -> frozenset[str]:
        person = self._people.get(owner_id)
        return self._people.under(person) - {person.id} if person else frozenset()


def _days(quota: Quota) -> int:
    return (quota.ends_on - quota.starts_on).days + 1
