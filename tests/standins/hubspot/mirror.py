"""The least that a caller of the connector does, so that its tests can compare a copy with the account."""

import json
from collections import defaultdict
from datetime import UTC, datetime, timedelta

from tests.standins.hubspot import HubSpotStandIn


class Clock:
    def __init__(self):
        self.now = datetime(2026, 6, 1, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **time):
        self.now += timedelta(**time)


def account():
    with HubSpotStandIn(Clock()) as crm:
        yield crm


class Mirror:
    """Its `rows` and `gone` are by kind, and its values by meaning, or else by label."""

    def __init__(self, crm):
        self._crm, self.connector = crm, crm.connector()
        self.schema = self.connector.fields()
        self.objects = {each.key: each for each in self.schema.objects}
        self.rows, self.gone, self.history, self.cursors = defaultdict(dict), defaultdict(dict), [], {}
        self._ids = defaultdict(set)

    def field(self, key, name):
        return next(each for each in self.objects[key].fields if name == (each.means or each.label))

    def pull(self, *keys):
        for key in keys or self.objects:
            of = self.objects[key]
            pages = list(self.connector.pull(self.schema, of, self.cursors.get(key)))
            rows = self.rows[of.kind]
            for each in self._ids[key] if pages[-1].is_whole else ():
                rows.pop(each, None)
            for page in pages:
                rows |= {row["id"]: _named(of, row) for row in page.rows}
                self._ids[key] |= {row["id"] for row in page.rows}
                for each in page.gone:
                    rows.pop(each, None)
                self.gone[of.kind] |= page.gone
                self.history += page.history
            self.cursors[key] = json.loads(json.dumps(pages[-1].cursor))
        return self

    def check(self, *kinds):
        for kind in kinds:
            truth, rows = self._crm.records(kind), self.rows[kind]
            assert rows.keys() == truth.keys(), (rows.keys() - truth.keys(), truth.keys() - rows.keys())
            for each, row in rows.items():
                shared = row.keys() & truth[each].keys()
                assert len(shared) > 1
                assert {name: row[name] for name in shared} == {name: truth[each][name] for name in shared}

    def read(self, key, record_id):
        return self.connector.read(self.schema, self.objects[key], record_id)

    def update(self, key, record_id, seen=None, **values):
        seen = seen or self.read(key, record_id)
        return self.connector.update(
            self.schema, self.objects[key], record_id, self._keyed(key, values), seen
        )

    def create(self, key, tried_at=None, taken=(), **values):
        row = self._keyed(key, values)
        return self.connector.create(self.schema, self.objects[key], row, "key", tried_at, taken)

    def _keyed(self, key, values):
        return {self.field(key, name).key: value for name, value in values.items()}


def _named(of, row):
    return {each.means or each.label: row[each.key] for each in of.fields}
