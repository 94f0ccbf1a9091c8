"""Times the risk of a whole organisation at two sizes: python -m benchmarks.risk [OPEN_DEALS]"""

import sys
import tempfile
import time
from collections import defaultdict
from datetime import date, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

from sqlalchemy import Engine, create_engine

from agent.core import tables
from agent.core.scope import Scope
from agent.crm import schema
from agent.crm.amendments import Amendments
from agent.crm.catalog import built_in_catalog
from agent.crm.reader import Crm
from agent.risk.assessment import assess
from agent.risk.settings import RiskSettings

TODAY = date(2026, 5, 20)
ORG = "benchmark"


class Rows:
    """Five open deals a customer, and a closed deal for every four that are open."""

    def __init__(self, open_deals: int, *, with_activity: bool) -> None:
        self.random = Random(1)
        self.tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
        reps = [self.add("people", name=f"Rep {number}", role="rep") for number in range(open_deals // 200)]
        for number in range(open_deals // 5):
            owner = self.random.choice(reps)
            customer = self.add("customers", name=f"Customer {number}", owner_id=owner, kind="b2b")
            keys = {"customer_id": customer, "owner_id": owner}
            deals = [self.add_deal(keys, "open") for _ in range(5)]
            for _ in range(1 + (number % 4 == 0)):
                self.add_deal(keys, self.random.choice(("won", "lost")))
            if with_activity:
                contact = self.add(
                    "contacts", customer_id=customer, name="Buyer", is_decision_maker=number % 9 > 0
                )
                self.add("orders", **keys, amount=500, status="delivered", ordered_on=self.ago(0, 300))
                for deal in deals:
                    self.add_activity(keys, deal, contact)

    def add(self, table: str, /, **values: Any) -> str:
        key = f"{table[:3]}-{len(self.tables[table]):07}"
        self.tables[table].append({"org": ORG, "id": key, **values})
        return key

    def ago(self, least: int, most: int) -> date:
        return TODAY - timedelta(self.random.randint(least, most))

    def add_deal(self, keys: dict[str, str], status: str) -> str:
        opened_on = self.ago(30, 110) if status == "open" else self.ago(130, 500)
        return self.add(
            "opportunities",
            **keys,
            name=f"Deal {len(self.tables['opportunities'])}",
            status=status,
            stage="Proposal",
            amount=self.random.randint(1, 100) * 1000,
            opened_on=opened_on,
            expected_close_on=self.ago(-60, 8),
            closed_on=None if status == "open" else opened_on + timedelta(self.random.randint(20, 120)),
            next_step="Send the quote" if self.random.random() < 0.9 else None,
        )

    def add_activity(self, keys: dict[str, str], deal: str, contact: str) -> None:
        """An evaluated call, a change and a task for each deal. A tenth have an assessment and a rival."""
        random, about = self.random, {"opportunity_id": deal}
        started_at = datetime.combine(self.ago(0, 25), datetime.min.time())
        call = self.add("conversations", **keys, **about, contact_id=contact, started_at=started_at)
        self.add("skill_evaluations", conversation_id=call, score=random.randint(1, 5))
        field, old, new = random.choice(
            [
                ("stage", "Discovery", "Proposal"),
                ("amount", "20000", "30000"),
                ("expected_close_on", "2026-05-01", "2026-06-01"),
            ]
        )
        self.add(
            "opportunity_changes",
            **about,
            changed_on=self.ago(0, 30),
            field=field,
            old_value=old,
            new_value=new,
        )
        done_on = self.ago(0, 10) if random.random() < 0.7 else None
        self.add("tasks", **keys, **about, title="Follow up", due_on=self.ago(-14, 7), done_on=done_on)
        if random.random() < 0.1:
            self.add("competitor_mentions", conversation_id=call, competitor="A rival")
            self.add(
                "deal_dimensions",
                **about,
                dimension="budget",
                score=random.randint(1, 5),
                assessed_on=self.ago(0, 30),
            )

    def store(self, engine: Engine) -> int:
        schema.metadata.create_all(engine)
        with engine.begin() as connection:
            for name, rows in self.tables.items():
                connection.execute(schema.metadata.tables[name].insert(), rows)
        return sum(map(len, self.tables.values()))


def measure(open_deals: int, *, with_activity: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        engine, state = (create_engine(f"sqlite:///{Path(folder) / name}") for name in ("crm.db", "state.db"))
        tables.metadata.create_all(state)
        rows = Rows(open_deals, with_activity=with_activity).store(engine)
        crm = Crm(built_in_catalog(), engine, Amendments(state))
        seconds, cpu, queries, signals = min(run(crm) for _ in range(3))
        card, *_ = min(run(crm, "cus-0000001") for _ in range(3))
        sizes = f"{open_deals:>10,} {rows:>9,} {signals:>7} {queries:>7}"
        print(f"{sizes} {seconds:>7.2f} {cpu:>6.2f} {card:>12.2f}")
        engine.dispose()
        state.dispose()


def run(crm: Crm, customer_id: str | None = None) -> tuple[float, float, int, int]:
    started, cpu = time.perf_counter(), time.process_time()
    assessment = assess(crm, Scope.whole(ORG), TODAY, RiskSettings(), customer_id=customer_id)
    return (
        time.perf_counter() - started,
        time.process_time() - cpu,
        len(assessment.sources),
        len(assessment.on),
    )


if __name__ == "__main__":
    largest = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    print("open deals      rows signals queries seconds    CPU one customer  (best of three)")
    for with_activity in (False, True):
        for size in (largest // 10, largest):
            measure(size, with_activity=with_activity)
