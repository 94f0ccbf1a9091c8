from datetime import date

import pytest

from agent.core.scope import Scope
from agent.risk.forecast import forecast
from agent.risk.settings import RiskSettings

QUARTER = {"starts_on": date(2026, 4, 1), "ends_on": date(2026, 6, 30)}
MAYS = Scope.of("org", "may", "cy", "di")


@pytest.fixture
def office(office):
    office.add("people", id="val", name="Val", role="manager", team="Sales")
    office.add("people", id="may", name="May", role="manager", team="North", manager_id="val")
    for rep, manager, team in [("cy", "may", "North"), ("di", "may", "North"), ("ed", "val", "South")]:
        office.add("people", id=rep, name=rep.title(), role="rep", team=team, manager_id=manager)
        office.add("quotas", owner_id=rep, amount=400, **QUARTER)
        office.deal(owner_id=rep, status="won", amount=100, opened_on=90, closed_on=5)
    return office


def outlook(office, scope=None):
    return forecast(office.crm, scope or office.scope, office.today, RiskSettings())


def test_a_teams_quota_replaces_those_of_its_members_and_their_own_stand(office):
    office.add("quotas", owner_id="may", amount=700, covers="team", **QUARTER)
    office.deal(owner_id="may", status="won", amount=150, opened_on=90, closed_on=5)
    hers, whole = outlook(office, MAYS), outlook(office)
    assert (hers.total.quota, hers.total.attainment, hers.total.without_quota) == (700, 0.5, 0)
    assert {rep.name: rep.quota for rep in hers.reps} == {"May": None, "Cy": 400, "Di": 400}
    assert {team.name: team.quota for team in whole.teams} == {"North": 700, "South": 400}
    assert (whole.total.quota, whole.assumed) == (1100, {})


def test_a_managers_own_quota_adds_to_her_teams(office):
    office.add("quotas", owner_id="may", amount=700, covers="own", **QUARTER)
    assert outlook(office, MAYS).total.quota == 1500


def test_the_highest_team_quota_holds(office):
    office.add("quotas", owner_id="may", amount=700, covers="team", **QUARTER)
    office.add("quotas", owner_id="val", amount=1000, covers="team", **QUARTER)
    assert (outlook(office).total.quota, outlook(office, MAYS).total.quota) == (1000, 700)


def test_part_of_a_team_is_not_measured_against_the_whole_teams_quota(office):
    office.add("quotas", owner_id="may", amount=700, covers="team", **QUARTER)
    assert outlook(office, Scope.of("org", "may", "cy")).total.quota == 400
    assert outlook(office, Scope.of("org", "may")).total.quota is None


def test_the_members_quotas_fill_the_days_that_the_teams_does_not_cover(office):
    april = {"starts_on": date(2026, 4, 1), "ends_on": date(2026, 4, 30)}
    office.add("quotas", owner_id="may", amount=100, covers="team", **april)
    assert outlook(office, MAYS).total.quota == round(100 + 800 * 61 / 91, 2)


@pytest.mark.parametrize(("amount", "read_as", "total"), [(700, "team", 700), (200, "own", 1000)])
def test_a_managers_quota_that_nobody_has_explained_is_read_by_its_size_and_reported(
    office, amount, read_as, total
):
    office.add("quotas", owner_id="may", amount=amount, **QUARTER)
    result = outlook(office, MAYS)
    assert (result.total.quota, result.assumed) == (total, {"May": read_as})
