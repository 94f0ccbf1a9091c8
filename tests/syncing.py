"""A home that is connected to a CRM's stand-in, with one clock for both."""

from datetime import UTC, date, datetime, timedelta

from agent.core.scope import Scope
from agent.crm.importing.store import open_store
from bot.home import Home
from bot.refreshing.importing import Request, run_import
from bot.refreshing.options import Options
from bot.refreshing.sync import run
from bot.settings import Settings
from tests.standins.feishu_base import FeishuBaseStandIn
from tests.standins.hubspot import HubSpotStandIn
from tests.standins.salesforce import SalesforceStandIn

CRMS = {"salesforce": SalesforceStandIn, "hubspot": HubSpotStandIn, "feishu-base": FeishuBaseStandIn}
START = datetime(2026, 3, 16, 6, tzinfo=UTC)


def seed(crm, closes=date(2026, 4, 30)):
    """Mia manages Ann and Bob, where the CRM knows managers. Gives the ids by short names."""
    ids = {"mia": crm.add("people", name="Mia Moss", email="mia@example.com")}
    for key, name in ("ann", "Ann Archer"), ("bob", "Bob Brook"):
        ids[key] = crm.add("people", name=name, email=f"{key}@example.com", manager_id=ids["mia"])
    for key, owner, amount in ("acme", "ann", 1000), ("birch", "bob", 2000), ("cedar", "mia", 4000):
        owned = {"owner_id": ids[owner]}
        ids[key] = crm.add("customers", name=key.title(), **owned)
        deal = {"stage": "Qualification", "amount": amount, "close_date": closes, "customer_id": ids[key]}
        ids[f"{key}_deal"] = crm.add("opportunities", name=f"{key.title()} rollout", **deal, **owned)
    return ids


class Site:
    def __init__(self, name, folder, **variables):
        self.name, self.folder, self.now = name, folder, START
        self.crm = CRMS[name](clock=lambda: self.now)
        self._variables = {"SALESCOACH_HOME": str(folder / "home"), "SALESCOACH_TIME_ZONE": "UTC"} | variables

    def __enter__(self):
        self.crm.__enter__()
        self.home = self.home_with()
        return self

    def __exit__(self, *_):
        self.home.close()
        self.crm.__exit__(None, None, None)

    def home_with(self, **variables):
        return Home(Settings.of(self._variables | self.crm.env | variables), lambda: self.now)

    def seed(self):
        vars(self).update(seed(self.crm))
        return self

    def wait(self, **span):
        self.now += timedelta(**span)

    def connect(self, tables=None, **options):
        self.wait(minutes=1)
        return run.connect(self.home, self.name, Options(**options), tables)

    def sync(self, minutes=2, **options):
        self.wait(minutes=minutes)
        return run.sync(self.home, **options)

    def imports(self, name, text, **options):
        (self.folder / name).write_text(text, encoding="utf-8")
        return run_import(self.home, Request("default", (self.folder / name,), Options(**options), "test"))

    def rows(self, sql, person=None):
        """Through the guard, as an admin or as this person."""
        directory = self.home.directory()
        scope = directory.scope_of(directory.find(person)) if person else Scope.whole("default")
        return [tuple(row) for row in self.home.crm.query(sql, scope, self.now.date(), max_rows=10_000).rows]

    def amounts(self, person=None):
        return dict(self.rows("SELECT name, amount FROM opportunities", person))

    def stored(self, sql):
        with open_store(self.home.built_in, "default") as store:
            return store.run(sql).fetchall()

    @property
    def health(self):
        return run.standing(self.home)[2]

    @property
    def refreshed_at(self):
        return self.home.crm.organisation("default").refreshed_at
