"""Which customer, deal or product a cell means."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import count, zip_longest

from agent.crm.importing.store import AUTO, Store, id_from_name
from agent.crm.importing.twins import twin
from agent.text.terms import fold

_CACHED = 100_000
_SEPARATOR = re.compile("[;；,，、]")


class _Register:
    """A table's records by id and by name. The index is on disk, since there may be millions."""

    def __init__(self, store: Store, table: str, detail: str) -> None:
        self._store, self._table, self._detail = store, table, detail
        self._indexed = False

    def by_id(self, source_id: str) -> str | None:
        """An alias comes first, since it may lead away from a record that was stored twice."""
        return self._store.text(
            "SELECT record_id FROM import_aliases "
            "WHERE org = :org AND kind = :kind AND source_id IN (:id, :twin) "
            f"UNION ALL SELECT id FROM {self._table} WHERE org = :org AND id IN (:id, :twin)",
            id=source_id,
            twin=twin(source_id),
            kind=self._table,
        )

    def by_name(self, name: str) -> list[tuple[str, str | None]]:
        """Each one's id and detail. Retired records count only if there is no other."""
        if not self._indexed:
            self._store.run(f"DROP TABLE IF EXISTS temp.{self._table}_by_name")
            self._store.run(
                f"CREATE TEMP TABLE {self._table}_by_name AS SELECT fold(name) AS name, id, "
                f"{self._detail} AS detail, retired_on FROM {self._table} WHERE org = :org"
            )
            self._store.run(f"CREATE INDEX temp.{self._table}_names ON {self._table}_by_name (name)")
            self._indexed = True
        named = f"SELECT id, detail, retired_on FROM {self._table}_by_name WHERE name = :name"
        rows = self._store.run(named, name=fold(name)).fetchall()
        return [row[:2] for row in rows if not row[2]] or [row[:2] for row in rows]


class Customers(_Register):
    """A deal opens its customer's contacts to its owner, so a name must match in full and only once."""

    _ONLY_NAMED = ""  # in place of an owner

    def __init__(self, store: Store) -> None:
        super().__init__(store, "customers", "iif(only_named, '', owner_id)")
        self._only_one_named = lru_cache(_CACHED)(self._find_by_name)
        self._with_id = lru_cache(_CACHED)(self._find_by_id)
        self._names_in = lru_cache(_CACHED)(self._split)
        self.ambiguous: set[str] = set()

    def listed(self, source_id: str | None, name: str | None) -> list[tuple[str | None, str | None]]:
        """The id and name of each company in the cells. Only of the primary one, if they say which."""
        if not _SEPARATOR.search(f"{source_id}{name}"):
            return [(source_id, name)]
        ids = re.split(r"\s*[;；,，]\s*", source_id) if source_id else []
        names = self._names_in(name) if name and len(ids) != 1 else [name] if name else []
        if len(ids) > 1 and len(names) == 1:
            named = {each for each, _ in self.by_name(names[0])}
            return [(next((each for each in ids if self.by_id(each) in named), None), names[0])]
        if ids and len(names) != len(ids):
            names = []
        return list(zip_longest(ids, names))

    def _split(self, cell: str) -> list[str]:
        """A comma is as a rule part of a name, so it parts only names that are known."""
        if self.by_name(cell):
            return [cell]
        names = [name for name in re.split(r"\s*[;；]\s*", cell) if name] or [cell]
        by_commas = [name.strip() for name in _SEPARATOR.split(cell)]
        return by_commas if all(map(self.by_name, by_commas)) else names

    def find(self, source_id: str | None, name: str | None, owner_id: str | None) -> str | None:
        if source_id:
            return self._with_id(source_id, name)
        if not name:
            return None
        if only := self._only_one_named(name):
            return only
        found = self.by_name(name)
        if owner_id and len(own := [each for each, owner in found if owner == owner_id]) == 1:
            return own[0]
        self.ambiguous.add(name)
        stand_ins = (each for each, owner in found if owner == self._ONLY_NAMED and each.startswith(AUTO))
        return next(stand_ins, None) or self._add(self._free_id(name), name)

    def _find_by_name(self, name: str) -> str | None:
        found = self.by_name(name)
        if not found:
            return self.by_id(name) or self._add(self._free_id(name), name)
        return found[0][0] if len(found) == 1 else None

    def _find_by_id(self, source_id: str, name: str | None) -> str:
        if known := self.by_id(source_id):
            return known
        found = self.by_name(name) if name else []
        namesake = found[0][0] if len(found) == 1 else ""
        if namesake.startswith(AUTO) and not self._store.source_id("customers", namesake):
            self._store.alias("customers", source_id, namesake)
            return namesake
        return self._add(source_id, name or source_id)

    def _free_id(self, name: str) -> str:
        ids = (id_from_name(name) + (f"#{number}" if number > 1 else "") for number in count(1))
        return next(each for each in ids if not self.by_id(each))

    def _add(self, record_id: str, name: str) -> str:
        self._store.run(
            "INSERT INTO customers (org, id, name, kind, only_named) VALUES (:org, :id, :name, 'b2b', true)",
            id=record_id,
            name=name,
        )
        if self._indexed:
            indexed = "INSERT INTO customers_by_name VALUES (:name, :id, :owner, NULL)"
            self._store.run(indexed, name=fold(name), id=record_id, owner=self._ONLY_NAMED)
        return record_id


class Deals(_Register):
    """A deal's owner sees its tasks, so a name that fits two deals links to neither."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, "opportunities", "customer_id")
        self.unlinked = 0

    def find(self, source_id: str | None, name: str | None, customer_id: str | None) -> str | None:
        if source_id:
            source_id = source_id.partition(";")[0]
            return self.by_id(source_id) or source_id  # the deal may come in a later import
        if not name:
            return None
        found = [each for each, customer in self.by_name(name) if customer_id in (None, customer)]
        self.unlinked += len(found) != 1
        return found[0] if len(found) == 1 else None

    def customer_of(self, deal_id: str) -> str | None:
        return self._store.text(
            "SELECT customer_id FROM opportunities WHERE org = :org AND id = :id", id=deal_id
        )


class Products:
    """GTXPro is GTX Pro, if the list of products has just one that it can be."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._names: dict[str, list[str]] = defaultdict(list)
        for (name,) in store.run("SELECT name FROM products WHERE org = :org AND retired_on IS NULL"):
            self._names[_unspaced(name)].append(name)

    def spelling(self, name: str) -> str:
        listed = self._names.get(_unspaced(name), [])
        return listed[0] if len(listed) == 1 else name

    def respell_stored(self) -> None:
        for table, also in (("opportunities", ", name = replace(name, :old, :new)"), ("orders", "")):
            used = f"SELECT DISTINCT product FROM {table} WHERE org = :org AND product IS NOT NULL"
            for (old,) in self._store.run(used).fetchall():
                if (new := self.spelling(old)) != old:
                    respelt = f"UPDATE {table} SET product = :new{also} WHERE org = :org AND product = :old"
                    self._store.run(respelt, old=old, new=new)


def _unspaced(name: str) -> str:
    """Model 1-10 is not Model 11-0."""
    return re.sub(r"(?<!\d)[ _-]+|[ _-]+(?!\d)", "", fold(name))
