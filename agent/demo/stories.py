"""The plot of each deal: when it opens, how it ends, and what goes wrong on the way."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import cycle
from typing import Literal

from agent.demo.company import HISTORY_DAYS, Company, Row, workday

Trouble = Literal[
    "quiet", "overdue", "pushed", "cut", "stuck", "no_next_step", "late_task",
    "one_contact", "no_decision_maker", "competitor", "poor_calls", "weak",
]  # fmt: skip

# Open deals in trouble: the age in days, and how many days ago each trouble came to a head.
_TROUBLED: tuple[tuple[int, dict[Trouble, int]], ...] = (
    (58, {"pushed": 9, "competitor": 4, "poor_calls": 0, "weak": 0}),
    (52, {"quiet": 6, "overdue": 0, "late_task": 5}),
    (104, {"stuck": 20, "pushed": 12, "cut": 1}),
    (45, {"one_contact": 9, "no_decision_maker": 9, "no_next_step": 1}),
    (49, {"quiet": 0}),
    (56, {"competitor": 2, "cut": 2, "weak": 8}),
    (66, {"quiet": 12, "overdue": 8, "no_next_step": 20}),
    (41, {"poor_calls": 3, "late_task": 0}),
    (96, {"stuck": 9, "no_decision_maker": 30}),
    (54, {"pushed": 0, "competitor": 10}),
    (47, {"one_contact": 5, "weak": 12}),
    (60, {"overdue": 3, "late_task": 10}),
    (260, {"quiet": 190, "stuck": 170, "overdue": 180}),
    (310, {"quiet": 250, "stuck": 240, "overdue": 230}),
    (225, {"quiet": 160, "stuck": 150, "overdue": 150}),
)
_OMENS: tuple[Trouble, ...] = ("quiet", "pushed", "cut", "competitor", "poor_calls", "weak", "one_contact")


@dataclass
class Story:
    rep: Row
    customer: Row
    opened_on: date
    ends_on: date  # for an open deal, when it is expected to
    status: Literal["open", "won", "lost"] = "open"
    troubles: dict[Trouble, date] = field(default_factory=dict)
    called_on: date | None = None  # a call that happens whatever else does


def plan_deals(company: Company) -> list[Story]:
    """The first is the deal that a tour shows."""
    stories = [*_for_the_tour(company), *_in_trouble(company)]
    for rep in company.reps:
        stories += [*_healthy(company, rep), *_closed(company, rep)]
    return stories


def _for_the_tour(company: Company) -> Iterator[Story]:
    rep, today = company.reps[0], company.today
    customers = company.customers_of(rep)
    age, troubles = _TROUBLED[0]
    yield Story(
        rep, customers[2], company.ago(age), company.ago(-24), "open", _dated(company, troubles), today
    )

    month_start = today.replace(day=1)
    month_end = (month_start + timedelta(31)).replace(day=1) - timedelta(1)
    for customer, closes_on in ((customers[0], month_end), (customers[1], min(month_end, company.ago(-6)))):
        yield Story(rep, customer, closes_on - timedelta(55), closes_on)

    quarter_start = month_start.replace(month=today.month - (today.month - 1) % 3)
    for won_on in (max(month_start, workday(company.ago(3))), workday(quarter_start - timedelta(20))):
        yield Story(rep, customers[3], won_on - timedelta(52), won_on, "won")


def _in_trouble(company: Company) -> Iterator[Story]:
    turns = cycle([*company.reps[::2], *company.reps[1::2]])
    for position, (age, troubles) in enumerate(_TROUBLED[1:]):
        rep = next(turns)
        customer = company.customers_of(rep)[4 + position // len(company.reps)]
        yield Story(rep, customer, company.ago(age), company.ago(-21), troubles=_dated(company, troubles))
    for days, rep in enumerate(company.reps[1::3]):  # silent for weeks, and now back in touch
        silence = _dated(company, {"quiet": 9})
        customer = company.customers_of(rep)[3]
        yield Story(rep, customer, company.ago(44), company.ago(-20), "open", silence, company.ago(days))


def _healthy(company: Company, rep: Row) -> Iterator[Story]:
    random = company.random
    colleague = company.reps[(company.reps.index(rep) + 1) % len(company.reps)]
    customers = random.sample(company.customers_of(rep), 4)
    if company.reps.index(rep) % 3 == 0:
        customers.append(company.customers_of(colleague)[0])
    for position, customer in enumerate(customers):
        length = random.randint(45, 75)
        age = random.randint(2, min(length - 4, 58) if position else 14)
        yield Story(rep, customer, workday(company.ago(age)), workday(company.ago(age - length)))


def _closed(company: Company, rep: Row) -> Iterator[Story]:
    random = company.random
    win_rate = random.uniform(0.45, 0.7)
    ended = random.randint(0, 12)
    while ended < HISTORY_DAYS - 60:
        won, ends_on = random.random() < win_rate, workday(company.ago(ended))
        length = random.randint(40, 80) if random.random() < 0.95 else random.randint(81, 125)
        omens = random.sample(_OMENS, random.choice((0, 0, 0, 1) if won else (0, 1, 2, 2)))
        troubles = {omen: ends_on - timedelta(random.randint(8, 18)) for omen in omens}
        customer = random.choice(company.customers_of(rep))
        yield Story(
            rep, customer, workday(ends_on - timedelta(length)), ends_on, "won" if won else "lost", troubles
        )
        ended += random.randint(8, 24)


def _dated(company: Company, troubles: dict[Trouble, int]) -> dict[Trouble, date]:
    return {trouble: company.ago(days) for trouble, days in troubles.items()}
