from datetime import UTC, datetime

import pytest
from sqlalchemy import text

from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.crm.importing import Undecided, import_files
from agent.crm.people import Directory

NOW = datetime(2026, 6, 1, 9, tzinfo=UTC)


class Company:
    """An empty CRM that takes files as text, and answers through the guard as the product does."""

    def __init__(self, crm, engine, folder):
        self.crm, self.engine, self.folder = crm, engine, folder

    def load(self, *files, org="acme", now=NOW, **options):
        """Each file is a path, its text, or its name and text."""
        paths = []
        for number, file in enumerate(files, 1):
            if isinstance(file, str | bytes | tuple):
                name, content = file if isinstance(file, tuple) else (f"export{number}.csv", file)
                file = self.folder / name
                file.write_bytes(content.encode() if isinstance(content, str) else content)
            paths.append(file)
        return import_files(self.engine, org, paths, now=now, **options)

    def question(self, *files, **options):
        """The answers that are offered."""
        with pytest.raises(Undecided) as asked:
            self.load(*files, **options)
        return [f"--{asked.value.option} {value}" for value in asked.value.values]

    def refusal(self, *files, **options):
        before = self.dump()
        with pytest.raises(InputRefused) as refused:
            self.load(*files, **options)
        assert self.dump() == before
        return str(refused.value)

    def rows(self, sql, person=None, org="acme"):
        directory = self.directory(org)
        scope = directory.scope_of(directory.find(person)) if person else Scope.whole(org)
        return list(self.crm.query(sql, scope, NOW.date(), max_rows=100_000).rows)

    def column(self, sql, person=None):
        return [value for (value,) in self.rows(sql, person)]

    def directory(self, org="acme"):
        return Directory.load(self.crm, org)

    def stored(self, sql):
        with self.engine.connect() as connection:
            return [tuple(row) for row in connection.execute(text(sql))]

    def dump(self):
        tables = self.stored("SELECT name, sql, type FROM sqlite_master")
        rows = {
            name: set(self.stored(f"SELECT * FROM {name}")) for name, _, kind in tables if kind == "table"
        }
        return set(tables), rows


@pytest.fixture
def new_company(new_crm, tmp_path):
    return lambda: Company(*new_crm(org="acme"), tmp_path)


@pytest.fixture
def company(new_company):
    return new_company()
