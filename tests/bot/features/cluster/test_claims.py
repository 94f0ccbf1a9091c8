import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError

from adapters.chat.messages import Account, Incoming, Place
from adapters.chat.platform import Unavailable
from adapters.chat.rates import Rate, RateBudget, check_ownership
from agent.core.errors import InputRefused
from bot.app.startup import enlist
from bot.features.cluster.feature import check_role
from bot.home import Home
from bot.inbox.claims import SUSPECT, Claims, Outcome
from bot.inbox.store import Inbox
from bot.inbox.workers import is_on_duty
from bot.settings import Settings
from bot.state.schema import metadata_of
from bot.state.tables import OPEN, audit, workers


def message(chat, number):
    place, sender = Place("slack", "T", chat, direct=True), Account("slack", "T", "U")
    return Incoming(str(number), place, sender, "a\0b", datetime.now(UTC), True)


def claims_of(home, worker):
    return Claims(home.state, home.org, worker, ["slack"], "")


def test_racing_workers_handle_each_event_once_and_each_lane_in_order(home):
    chance, handled = random.Random(1), []
    events = [message(chance.choice("abcdefg"), number) for number in range(150)]
    Inbox(home.records).add([*events, *events[:20]])

    def work(_):
        with enlist(home) as worker:
            claims, done = claims_of(home, worker), []
            while done or Inbox(home.records).listed(*OPEN):
                with suppress(IntegrityError):
                    done = [Outcome(job, None) for job in claims.exchange(done, take=True)]
                    handled.extend(each.job.event for each in done)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, range(3)))
    by_lane = partial(sorted, key=lambda event: event.place.chat)
    assert [each.key for each in by_lane(handled)] == [each.key for each in by_lane(events)]


def test_events_that_have_seen_several_deaths_run_one_at_a_time(home):
    Inbox(home.records).add([message("a", 1), message("b", 2), message("c", 3)])
    taken = []
    for _ in range(SUSPECT + 1):
        with enlist(home) as worker:
            (claims := claims_of(home, worker)).patrol()
            taken.append(len(claims.exchange([], take=True) + claims.exchange([], take=True)))
    assert taken == [3] * SUSPECT + [1]


def test_a_turn_that_is_handed_back_is_not_counted_as_a_death(home):
    Inbox(home.records).add([message("a", 1)])
    with enlist(home) as worker:
        (claims := claims_of(home, worker)).exchange([], take=True)
        claims.hand_back()
    assert [(job.state, job.attempts) for job in Inbox(home.records).listed(*OPEN)] == [("waiting", 0)]


def test_a_conversation_has_one_turn_at_a_time(home):
    (inbox := Inbox(home.records)).add(events := [message("a", 1), message("b", 2)])
    with enlist(home) as worker:
        first, _ = (claims := claims_of(home, worker)).exchange([], take=True)
        assert [inbox.take_conversation(each, "moved") for each in events] == [True, False]
        claims.exchange([Outcome(first, None)], take=False)
        assert inbox.take_conversation(events[1], "moved")


def test_a_duty_passes_on_only_when_its_holder_is_gone(home):
    with enlist(home) as second:
        with enlist(home) as first:
            assert [is_on_duty(home.records, each, "chores") for each in (first, second, first)] == [
                True,
                False,
                True,
            ]
        assert is_on_duty(home.records, second, "chores")


def test_a_role_is_refused_without_the_servers_that_it_needs(home):
    with pytest.raises(InputRefused, match="SALESCOACH_STATE_URL, and REDIS_URL"):
        check_role(home, "worker")


class TestOnPostgres:
    @pytest.fixture
    def records(self, postgres_url):
        return {"SALESCOACH_STATE_URL": postgres_url}

    def test_machines_that_start_together_migrate_once_to_the_tables_in_use(self, tmp_path, postgres_url):
        machines = [Settings(home=tmp_path / name, state_url=postgres_url) for name in "abc"]
        for each in machines:  # Alembic cannot migrate their three CRM files in one process at once
            Home(Settings(home=each.home)).close()
        with ThreadPoolExecutor(3) as pool:
            homes = list(pool.map(Home, machines))
        with homes[0].state.connect() as connection:
            assert compare_metadata(MigrationContext.configure(connection), metadata_of("state")) == []

    def test_text_and_numbers_that_postgres_refuses_are_still_stored(self, home):
        home.audit.record(None, "ask", "a\0b", key="c\0d\\u0000", figure=float("nan"))
        found = select(audit.c.place, audit.c.detail["key"].as_string(), audit.c.detail["figure"])
        with home.state.connect() as connection:
            assert connection.execute(found).one() == ("a\ufffdb", "c\ufffdd\\u0000", None)

    def test_the_built_in_crm_is_not_served_from_two_homes(self, home, tmp_path):
        elsewhere = Home(home.settings.model_copy(update={"home": tmp_path / "elsewhere"}))
        with enlist(home, serving=True), enlist(home, serving=True):  # noqa: SIM117
            with pytest.raises(InputRefused, match="SALESCOACH_CRM_URL"), enlist(elsewhere, serving=True):
                pass

    async def test_a_worker_that_was_taken_for_dead_can_neither_post_nor_write(self, home):
        with enlist(home) as worker:
            old = worker.id
            with home.state.begin() as connection:
                connection.execute(delete(workers))
            while worker.id == old:
                time.sleep(0.05)  # noqa: ASYNC251
            before = check_ownership.set(partial(worker.confirm, old))
            with pytest.raises(Unavailable):
                await RateBudget().take(Rate("post", 1, 1))
            with pytest.raises(Unavailable):
                home.audit.record(None, "ask", "here")
            check_ownership.reset(before)
