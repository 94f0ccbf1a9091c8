"""The people, products, stages, customers and deals that a question may name. All are in Scope."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain

from agent.conversation.events import Asker
from agent.crm.customers import MAX_CUSTOMERS, Match, Names, customer_names, spelling
from agent.crm.database import Cell, Result
from agent.crm.deal_names import few_deal_names
from agent.crm.guard import Parameter
from agent.crm.people import Person
from agent.crm.reader import Crm
from agent.intents.tokens import Phrase, is_han, words_of
from agent.questions.grammar.fields import Fields
from agent.questions.request import Named, Slot
from agent.questions.vocabulary import built_in_vocabulary

_NOUNS: dict[str, tuple[str, ...]] = {
    "person": ("rep {}", "销售{}"),
    "team": ("{} team", "team {}", "{}团队", "{}组"),
    "product": ("product {}", "{} product", "产品{}", "{}产品"),
    "region": ("region {}", "{} region", "{}区域", "{}地区", "{}区"),
    "stage": ("stage {}", "{} stage", "{} phase", "{}阶段", "处于{}阶段"),
}
_TELLS_APART: dict[Slot, tuple[str, tuple[str, ...]]] = {
    "customer": ("customers", ("industry", "region")),
    "opportunity": ("opportunities", ("stage", "opened_on")),
    "person": ("people", ("team", "email")),
}


class Records:
    """For one turn. Nothing is read before it is needed."""

    def __init__(self, crm: Crm, asker: Asker) -> None:
        self._crm, self._asker = crm, asker
        self.fields = Fields(crm, asker)

    @cached_property
    def currency(self) -> str | None:
        return self._crm.organisation(self._asker.scope.org).currency

    @cached_property
    def customers(self) -> Names:
        return customer_names(self._crm, self._asker.scope)

    @cached_property
    def people(self) -> Names:
        return Names((person.id, person.name, person.name.partition(" ")[0]) for person in self._people)

    @cached_property
    def _people(self) -> list[Person]:
        return [person for person in self._asker.directory if self._asker.scope.includes(person.id)]

    @cached_property
    def phrases(self) -> dict[Phrase, tuple[Named, ...]]:
        """Every way to name a person, team, region, product or stage. They are few, unlike customers."""
        found: dict[Phrase, dict[Named, None]] = defaultdict(dict)
        kinds = (self._things(), self._full_names(), self._teams(), self._short_names(), self._regions())
        for phrase, named in chain(*kinds):
            first = next(iter(found[phrase]), named)
            if (first.slot, first.is_team) == (named.slot, named.is_team):
                found[phrase][named] = None
        return {phrase: tuple(records) for phrase, records in found.items()}

    def _things(self) -> Iterator[tuple[Phrase, Named]]:
        things: list[tuple[Slot, object]] = []
        if self._crm.catalog.has("opportunities", "product", "stage", "status"):
            for product, stage, status in self._read(
                "SELECT DISTINCT product, stage, status FROM opportunities"
            ).rows:
                things += [("product", product), ("stage", stage if status == "open" else None)]
        if self._crm.catalog.has("products", "name"):
            things += [("product", name) for (name,) in self._read("SELECT name FROM products").rows]
        for slot, name in dict.fromkeys(things):
            if name:
                named = Named(slot, str(name), str(name))
                yield from _ways(named, named.name, named.name.replace(" ", ""))

    def _full_names(self) -> Iterator[tuple[Phrase, Named]]:
        for person in self._people:
            yield from _ways(Named("person", person.id, person.name), person.name)

    def _short_names(self) -> Iterator[tuple[Phrase, Named]]:
        for person in self._people:
            parts = person.name.split()
            for part in {parts[0], parts[-1]} if len(parts) > 1 else ():
                if len(part) > 1 and part.casefold() not in built_in_vocabulary().warnings:
                    yield words_of(part), Named("person", person.id, person.name)

    def _teams(self) -> Iterator[tuple[Phrase, Named]]:
        """A team called Enterprise must be called a team, or it would capture "enterprise deals"."""
        segments = built_in_vocabulary().segments
        for team in filter(None, {self._asker.directory.team_of(person) for person in self._people}):
            named = Named("person", team, team, is_team=True)
            for form in (*_NOUNS["team"], *([] if words_of(team) in segments else ["{}"])):
                yield from ((words_of(form.format(name)), named) for name in (team, *_also_called(team)))

    def _regions(self) -> Iterator[tuple[Phrase, Named]]:
        if self._crm.catalog.has("customers", "id", "region"):
            for (region,) in self._read("SELECT DISTINCT region FROM customers WHERE region <> ''").rows:
                yield from _ways(Named("region", str(region), str(region)), str(region))

    def deals(self, names: Sequence[str]) -> dict[str, list[Named]]:
        """The deals with each of these names or ids. The first name must be part of all the others."""
        if not self._crm.catalog.has("opportunities", "id", "name"):
            return {}
        if (few := few_deal_names(self._crm, self._asker.scope)) is not None:
            wanted, ids = set(map(spelling, names)), {*names, *map(str.upper, names)}
            if not any(deal in ids or spelling(name or deal) in wanted for deal, name in few):
                return {name: [] for name in names}
        # SQLite cannot lower the case of É, so the database only narrows the search.
        parts = re.findall(r"[a-z0-9]+|[\u3400-\u9fff]", names[0].lower())
        rows = self._read(
            "SELECT id, name FROM opportunities "
            "WHERE LOWER(name) LIKE :pattern OR CAST(id AS TEXT) IN (:ids) ORDER BY id",
            pattern=f"%{'%'.join(parts)}%",
            ids=[*names, *(name.upper() for name in names)],
        ).rows
        by_name: dict[str, list[Named]] = defaultdict(list)
        by_id: dict[str, list[Named]] = {}
        for each in _named("opportunity", rows):
            by_id[each.id] = [each]
            by_name[spelling(each.name)].append(each)
        return {
            name: by_name.get(spelling(name)) or by_id.get(name) or by_id.get(name.upper(), [])
            for name in names
        }

    def open_deals_of(self, customer: Named) -> list[Named]:
        sql = (
            "SELECT id, name FROM opportunities WHERE customer_id = :id AND status = 'open' ORDER BY name, id"
        )
        rows = self._read(sql, id=customer.id).rows if self._crm.catalog.has("opportunities", "name") else ()
        return _named("opportunity", rows)

    def with_value(self, slot: Slot, column: str, value: str) -> list[Named]:
        """By id or by name."""
        table, column = _TELLS_APART[slot][0], "id" if column == "id" else "name"
        if not self._crm.catalog.has(table, "id", "name"):
            return []
        sql = f"SELECT id, name FROM {table} WHERE {column} = :value ORDER BY id"
        return _named(slot, self._read(sql, value=value).rows)

    def customers_tagged(self, tag: str) -> list[Named]:
        """Nearly always one at most, but a tag is short."""
        if not self._crm.catalog.has("customers", "id", "name"):
            return []
        sql, asker = "SELECT id, name FROM customers", self._asker
        rows = self._crm.read(sql, asker.scope, asker.today, max_rows=MAX_CUSTOMERS).rows
        return [customer for customer in _named("customer", rows) if customer.tag == tag]

    def details(self, namesakes: Sequence[Named]) -> dict[str, str]:
        """By id, a few words that may tell them apart."""
        table, wanted = _TELLS_APART.get(namesakes[0].slot, ("", ()))
        columns = ", ".join(column for column in wanted if self._crm.catalog.has(table, column))
        if not columns:
            return {}
        ids = [named.id for named in namesakes]
        rows = self._read(f"SELECT id, {columns} FROM {table} WHERE id IN (:ids)", ids=ids).rows
        return {str(record): ", ".join(str(value) for value in values if value) for record, *values in rows}

    def _read(self, sql: str, **parameters: Parameter) -> Result:
        return self._crm.read(sql, self._asker.scope, self._asker.today, parameters)


def as_named(slot: Slot, matches: Sequence[Match]) -> list[Named]:
    return [Named(slot, match.id, match.name) for match in matches]


def _named(slot: Slot, rows: Iterable[Sequence[Cell]]) -> list[Named]:
    return [Named(slot, str(record), str(name or record)) for record, name in rows]


def _also_called(name: str) -> list[str]:
    return built_in_vocabulary().also_called.get(name.casefold(), [])


@lru_cache(maxsize=4096)  # the same people and products come again in every turn
def _ways(named: Named, *names: str) -> list[tuple[Phrase, Named]]:
    forms = ("{}", *_NOUNS[named.slot])
    said = (words_of(form.format(name)) for name in (*names, *_also_called(named.name)) for form in forms)
    telling = (words for words in said if words[1:] or (words and not is_han(words[0])))
    return [(words, named) for words in ((*words_of(named.name), named.tag), *telling)]
