"""The least that a caller of the connector does, for its own tests."""

import json
from datetime import UTC, datetime, timedelta


class Clock:
    def __init__(self):
        self.now = datetime(2027, 1, 4, 2, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += timedelta(seconds=seconds)


class Copy:
    """Of one table."""

    def __init__(self, base, kind, connector=None):
        self.connector, self._table = connector or base.connector(), base.tables[kind].id
        self.rows, self.cursor, self.given = {}, None, []
        self.describe()

    def describe(self):
        self.schema = self.connector.fields()
        [self.of] = [each for each in self.schema.objects if each.key == self._table]

    def pull(self):
        """Returns the last page."""
        self.given = []
        for page in self.connector.pull(self.schema, self.of, self.cursor):
            self.given += page.rows
            self.rows |= {row["id"]: row for row in page.rows}
        if page.is_whole:
            self.rows = {row["id"]: row for row in self.given}
        self.cursor = json.loads(json.dumps(page.cursor or self.cursor))
        return page

    def field(self, label):
        [field] = [each for each in self.of.fields if each.label == label]
        return field

    def labelled(self, record_id):
        return {field.label: self.rows[record_id][field.key] for field in self.of.fields}

    def keyed(self, values):
        return {self.field(label).key: value for label, value in values.items()}
