"""The company's people, products and customers, and the rows written so far."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any

from agent.text.language import Language, read_yaml

Row = dict[str, Any]

HISTORY_DAYS = 548


def workday(day: date) -> date:
    """The Friday before, for a day of the weekend."""
    return day - timedelta(max(0, day.weekday() - 4))


class Company:
    def __init__(self, language: Language, today: date, seed: int) -> None:
        self.words = read_yaml(Path(__file__).with_name(f"{language}.yml"))
        self.today = today
        self.random = Random(seed)
        self.rows: dict[str, list[Row]] = defaultdict(list)
        self.reps: list[Row] = []
        self.contacts: dict[str, list[Row]] = {}  # by customer, the decision maker last
        self.deal_names: Counter[str] = Counter()

        self.admin = self._add_people()
        *self.systems, self.refill, self.home_unit = (
            self.add("products", **product) for product in self.words["products"]
        )
        self.businesses = [self._add_business(*each) for each in enumerate(self.words["customers"])]
        self.consumers = [self._add_consumer(name) for name in self.words["consumers"]]

    def add(self, table: str, /, **values: Any) -> Row:
        rows = self.rows[table]
        initials = "".join(word[:3] for word in table.split("_"))
        rows.append({"id": f"{initials}-{len(rows) + 1:05}", **values})
        return rows[-1]

    def ago(self, days: int) -> date:
        return self.today - timedelta(days)

    def customers_of(self, rep: Row) -> list[Row]:
        return [customer for customer in self.businesses if customer["owner_id"] == rep["id"]]

    def _add_people(self) -> Row:
        head = self._add_person(self.words["head"], "manager", self.words["head_team"])
        for team in self.words["teams"]:
            manager = self._add_person(team["manager"], "manager", team["name"], head)
            self.reps += [self._add_person(rep, "rep", team["name"], manager) for rep in team["reps"]]
        return self._add_person(self.words["admin"], "admin")

    def _add_person(
        self, entry: list[str], role: str, team: str | None = None, manager: Row | None = None
    ) -> Row:
        name, mailbox = entry
        return self.add(
            "people",
            name=name,
            email=f"{mailbox}@example.com",
            role=role,
            team=team,
            manager_id=manager and manager["id"],
            region=team if manager else None,
        )

    def _add_business(self, position: int, short_name: str) -> Row:
        rep = self.reps[position * len(self.reps) // len(self.words["customers"])]
        industry, legal_name = self.words["industries"][position % len(self.words["industries"])]
        team = next(team for team in self.words["teams"] if team["name"] == rep["team"])
        customer = self.add(
            "customers",
            name=legal_name.format(name=short_name, city=self.random.choice(team["cities"])),
            short_name=short_name,
            kind="b2b",
            industry=industry,
            owner_id=rep["id"],
            region=rep["region"],
            employees=self.random.randrange(80, 4000, 10),
        )
        given_names = self.random.sample(self.words["given_names"], len(self.words["titles"]))
        self.contacts[customer["id"]] = [
            self._add_contact(customer, given, titles)
            for given, titles in zip(given_names, self.words["titles"], strict=True)
        ]
        return customer

    def _add_contact(self, customer: Row, given: str, titles: list[str]) -> Row:
        number = len(self.rows["contacts"])
        family = self.random.choice(self.words["family_names"])
        return self.add(
            "contacts",
            customer_id=customer["id"],
            name=self.words["full_name"].format(given=given, family=family),
            title=self.random.choice(titles),
            email=f"contact{number + 1}@example.com",
            phone=self.words["phone"].format(area=212 + number // 100, line=number % 100),
            is_decision_maker=titles == self.words["titles"][-1],
        )

    def _add_consumer(self, name: str) -> Row:
        rep = self.reps[len(self.rows["customers"]) % len(self.reps)]
        return self.add("customers", name=name, kind="b2c", owner_id=rep["id"], region=rep["region"])
