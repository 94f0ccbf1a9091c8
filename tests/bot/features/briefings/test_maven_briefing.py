"""The briefing and the backtest on Maven's files, held against sums that use none of the product's code."""

import csv
import re
import shutil
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from math import ceil
from pathlib import Path
from random import Random

import pytest

from tests.command_line import CommandLine

DAY = date(2017, 9, 1)
TEAMS = ("Cara Losch", "Celia Rouche", "Dustin Brinkmann", "Melvin Marxen", "Rocco Neubert", "Summer Sewald")
PIPELINE = "sales_pipeline.csv"
BLANK = "null"  # as the files write a missing account


def day_in(cell):
    return date(*map(int, reversed(cell.split("-")))) if cell else None


def is_later(cell):
    return bool(cell) and day_in(cell) > DAY


def was_open(deal):
    engaged = deal["engage_date"] and not is_later(deal["engage_date"])
    return engaged and (not deal["close_date"] or is_later(deal["close_date"]))


def age(deal):
    return (DAY - day_in(deal["engage_date"])).days


class Files:
    def __init__(self, folder):
        self.folder = folder
        self.deals = self._read(PIPELINE)
        self.managers = {row["sales_agent"]: row["manager"] for row in self._read("sales_teams.csv")}
        # The pipeline writes GTX Pro without its space.
        self.products = {row["product"].replace(" ", ""): row for row in self._read("products.csv")}

    def _read(self, name):
        with (self.folder / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def team(self, manager):
        return {rep for rep in self.managers if self.managers[rep] == manager}

    def product(self, deal):
        return self.products[deal["product"].replace(" ", "")]

    def price(self, *deals):
        return sum(int(self.product(deal)["sales_price"]) for deal in deals)

    def imported(self, folder, deals=None):
        """A command line that has imported the files, with these deals for the pipeline if any are given."""
        copies = [shutil.copyfile(path, folder / path.name) for path in self.folder.glob("*.csv")]
        if deals:
            with (folder / PIPELINE).open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, deals[0])
                writer.writeheader()
                writer.writerows(deals)
        salescoach = CommandLine(folder)
        salescoach("import", *copies)
        return salescoach


class Book:
    """Some reps' deals on the day, by the rules in docs/use/briefings.md."""

    def __init__(self, files, reps, deals=None):
        self.files = files
        deals = [deal for deal in deals or files.deals if deal["sales_agent"] in reps]
        took = defaultdict(list)
        for deal in deals:
            if deal["close_date"] and not is_later(deal["close_date"]):
                took[deal["deal_stage"]].append(
                    (day_in(deal["close_date"]) - day_in(deal["engage_date"])).days
                )
        self.usual = sorted(took["Won"])[ceil(0.9 * len(took["Won"])) - 1]
        self.longest = max(took["Won"] + took["Lost"])

        self.dead, self.live = [], defaultdict(list)
        for deal in sorted(filter(was_open, deals), key=self._most_at_stake_first):
            (self.dead if age(deal) > self.longest else self.live[deal["account"]]).append(deal)

    def at_stake(self, deal):
        overrun = (age(deal) - self.usual) / (self.longest - self.usual)
        return self.files.price(deal) * 0.3 * (1 - 0.75 * overrun) if overrun > 0 else 0

    def _most_at_stake_first(self, deal):
        return -self.at_stake(deal), -self.files.price(deal), deal["opportunity_id"]

    def late(self, account):
        return [deal for deal in self.live[account] if age(deal) > self.usual]

    def ranked(self):
        def worst_first(account):
            deals = self.live[account]
            return -round(sum(map(self.at_stake, deals)), 2), -self.files.price(*deals), account.lower()

        return sorted(
            (account for account in self.live if account != BLANK and self.late(account)), key=worst_first
        )

    def reason(self, account):
        deal, *others = self.late(account)
        product = self.files.product(deal)["product"]
        name = f"{product} ({deal['opportunity_id']})" if account == BLANK else f"{account} – {product}"
        more = f" {len(others)} more {'deals have' if others[1:] else 'deal has'} the same warning."
        return (
            f"{name}: open for {age(deal)} days, since {day_in(deal['engage_date'])}; "
            f"nine in ten wins took {self.usual} days or less.{more if others else ''}"
        )

    def check(self, briefing):
        assert [customer["name"] for customer in briefing["customers"]] == self.ranked() != []
        for customer in briefing["customers"]:
            account = customer["name"]
            deals = self.live[account]
            assert customer["amount"] == customer["estimated"] == self.files.price(*deals)
            assert customer["owners"] == list(dict.fromkeys(deal["sales_agent"] for deal in deals))
            assert customer["deal_ids"] == [deal["opportunity_id"] for deal in self.late(account)]
            assert (customer["level"], customer["reasons"]) == ("medium", [self.reason(account)])
        assert briefing["unassigned"] == (self.reason(BLANK) if self.late(BLANK) else "")
        figures = [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", briefing["clean_up"])]
        assert figures == ([len(self.dead), self.files.price(*self.dead), self.longest] if self.dead else [])
        assert briefing["checked"] == ["open_too_long"]


def briefing(salescoach, *whose):
    shown = salescoach.json("briefing", *whose, "--date", DAY)
    del shown["imported_at"]
    return shown


def every_team(salescoach):
    with ThreadPoolExecutor(3) as pool:
        return dict(
            zip(TEAMS, pool.map(lambda team: briefing(salescoach, "--team", team), TEAMS), strict=True)
        )


def scrambled(deals):
    """Every deal that had not closed by the day meets another end."""
    random = Random(1)
    for deal in deals:
        if was_open(deal) or is_later(deal["engage_date"]):
            stage = random.choice(("Won", "Lost", "Engaging"))
            closed_on = max(DAY, day_in(deal["engage_date"])) + timedelta(random.randint(1, 300))
            yield deal | {
                "deal_stage": stage,
                "close_date": "" if stage == "Engaging" else f"{closed_on:%d-%m-%Y}",
                "close_value": {"Won": random.randint(1, 90_000), "Lost": 0, "Engaging": ""}[stage],
            }
        else:
            yield deal


def removed(deals):
    """The file as it would have been exported on the day."""
    for deal in deals:
        if was_open(deal):
            yield deal | {"deal_stage": "Engaging", "close_date": "", "close_value": ""}
        elif not is_later(deal["engage_date"]):
            yield deal


@pytest.fixture(scope="module")
def files(public_data):
    return Files(public_data / "maven-crm")


@pytest.fixture(scope="module")
def salescoach(files, tmp_path_factory):
    return files.imported(tmp_path_factory.mktemp("maven"))


@pytest.fixture(scope="module")
def briefings(salescoach):
    return every_team(salescoach)


@pytest.mark.parametrize("team", TEAMS)
def test_every_rank_reason_amount_and_owner_agrees_with_the_files(files, briefings, team):
    Book(files, files.team(team)).check(briefings[team])


@pytest.mark.parametrize("rewritten", [scrambled, removed])
def test_nothing_dated_later_changes_any_briefing(files, briefings, tmp_path, rewritten):
    salescoach = files.imported(tmp_path, list(rewritten(files.deals)))
    assert every_team(salescoach) == briefings


def test_a_blank_account_makes_no_deal_riskier_and_moves_no_customer(files, briefings, tmp_path):
    """No deal with a blank account ever closed, so a ranking could use it to see the future."""
    team, account = "Rocco Neubert", "Named since"
    deals = [deal | {"account": account} if deal["account"] == BLANK else deal for deal in files.deals]
    shown = briefing(files.imported(tmp_path, deals), "--team", team)
    Book(files, files.team(team), deals).check(shown)

    customers = {customer["name"]: customer for customer in shown["customers"]}
    named = customers.pop(account)
    assert list(customers.values()) == briefings[team]["customers"]
    assert named["reasons"][0].partition(": ")[2] == briefings[team]["unassigned"].partition(": ")[2]
    assert shown["clean_up"] == briefings[team]["clean_up"]


@pytest.mark.parametrize("rep", ["Markita Hansen", "Kary Hendrixson"])
def test_a_rep_is_shown_no_money_of_a_colleague_who_works_the_same_customer(files, salescoach, rep):
    shown, own = briefing(salescoach, "--as", rep), Book(files, {rep})
    own.check(shown)
    team = Book(files, files.team(files.managers[rep]))
    assert any(deal["sales_agent"] != rep for account in own.ranked() for deal in team.live[account])
    assert [name for name in files.managers if name in str(shown)] == [rep]


def test_the_backtest_gives_the_figures_in_the_docs(salescoach):
    docs = (Path(__file__).parents[4] / "docs/develop/testing.md").read_text(encoding="utf-8")
    replays = salescoach.json("risk", "backtest")["replays"]

    def row(replay):
        every, live = replay["all_deals"], replay["live_deals"]
        cells = (
            replay["day"],
            f"{every['deals']:,}",
            *(f"{every[f'by_{order}']:.2f}" for order in ("score", "priority", "age", "amount")),
            f"{live['by_score']:.2f} / {live['by_age']:.2f}",
            f"{replay['forecast_error']:+.0%}".replace("-", "−"),
        )
        return f"| {' | '.join(cells)} |"

    assert re.findall(r"^\| 2017-.*", docs, re.MULTILINE) == [row(replay) for replay in replays]
    score, by_age = (
        sum(replay["all_deals"][order] for replay in replays) / len(replays)
        for order in ("by_score", "by_age")
    )
    assert f"({score:.2f} against {by_age:.2f} on average)" in docs
