"""The least that a connector's caller does, for the connector's own tests."""

import json
from collections import defaultdict
from datetime import UTC, datetime, timedelta


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 2, 9, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **by):
        self.now += timedelta(**by)


class Copy:
    """Values go by their meaning, or else by their label."""

    def __init__(self, crm, connector=None, schema=None):
        self.crm, self.connector = crm, connector or crm.connector()
        self.schema = schema or self.connector.fields()
        self.rows, self.gone, self.history, self.last_pages = defaultdict(dict), defaultdict(dict), [], {}

    def object(self, key):
        return next(each for each in self.schema.objects if each.key == key)

    def field(self, key, name):
        return next(each for each in self.object(key).fields if (each.means or each.label) == name)

    def of(self, kind):
        objects = (each for each in self.schema.objects if each.kind == kind)
        return {record_id: row for each in objects for record_id, row in self.rows[each.key].items()}

    def sync(self, *keys):
        self.pulled = 0
        for of in map(self.object, keys) if keys else self.schema.objects:
            last, rows, given = self.last_pages.get(of.key), self.rows[of.key], set()
            for page in self.connector.pull(self.schema, of, last and json.loads(json.dumps(last.cursor))):
                for row in page.rows:
                    assert row.keys() == {"id", *(each.key for each in of.fields)}
                    rows[row["id"]] = _named(of, row)
                    given.add(row["id"])
                self.gone[of.kind] |= page.gone
                self.history += page.history
                for record_id in rows.keys() - given if page.is_whole else page.gone:
                    rows.pop(record_id, None)
            self.last_pages[of.key] = page
            self.pulled += len(given)
        return self

    def assert_equal(self, *kinds):
        for kind in kinds:
            truth, ours = self.crm.records(kind), self.of(kind)
            assert ours.keys() == truth.keys()
            for record_id, values in truth.items():
                values.pop("opened_on", None)  # which is given as a moment
                assert {name: ours[record_id][name] for name in values} == values

    def read(self, key, record_id):
        return self.connector.read(self.schema, self.object(key), record_id)

    def values(self, key, record_id):
        return _named(self.object(key), self.read(key, record_id).values)

    def update(self, key, record_id, seen=None, **values):
        seen = seen or self.read(key, record_id)
        return self.connector.update(self.schema, self.object(key), record_id, self._keyed(key, values), seen)

    def create(self, of, key="first", tried_at=None, taken=(), **values):
        return self.connector.create(
            self.schema, self.object(of), self._keyed(of, values), key, tried_at, taken
        )

    def _keyed(self, key, values):
        return {self.field(key, name).key: value for name, value in values.items()}


def _named(of, row):
    return {each.means or each.label: row[each.key] for each in of.fields}
