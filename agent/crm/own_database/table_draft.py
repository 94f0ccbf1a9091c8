"""One table's entry in a drafted catalog."""

import re
from collections.abc import Mapping
from typing import Any

from sqlglot import Dialect, exp

from agent.crm import fields
from agent.crm.catalog.spellings import ISO
from agent.crm.database import Database
from agent.crm.importing.vocabulary import meaning
from agent.crm.own_database import known_names
from agent.crm.own_database.contents import Contents, contents_of, settled, what_to_do
from agent.crm.own_database.known_names import column_for, first_of, id_of, looks, meant_kind, snake, stem
from agent.crm.own_database.samples import Samples
from agent.crm.own_database.structure import SourceColumn, SourceTable

_LINKS = {"customers": "customer_id", "opportunities": "opportunity_id", "conversations": "conversation_id"}
_MOST_VALUES = 100
_NO_CALLS = (
    ("activity_kind", "channel", ("email", "text", "note")),
    ("activity_state", "meeting_state", ("planned", "called_off")),
)


class TableDraft:
    def __init__(self, name: str, source: SourceTable, schema: str | None, database: Database) -> None:
        self.name, self.source, self._database = name, source, database
        self.is_logical = known_names.is_logical(name)
        self._from = ".".join(self._quoted(part) for part in (schema, source.name) if part)
        self._samples = Samples(database, self._from, self._not_deleted())
        self._taken: dict[str, SourceColumn] = {}  # by our name for it
        self.columns: dict[str, dict[str, Any]] = {}
        self.joins: dict[str, str] = {}
        self.visible: dict[str, Any] = {}
        self.secret: list[str] = []
        self.to_do: list[str] = []
        self._took_place: list[str] = []  # conditions
        if self.is_logical and (key := id_of(source)):
            self._taken = {"id": key, **known_names.logical_columns(name, source)}
        self._targets: dict[str, tuple[TableDraft, str]] = {}

    def link(self, drafts: Mapping[str, "TableDraft"]) -> None:
        """Find what each column refers to, and name those that lead to an owner or a logical table."""
        by_stem = {stem(name): each for each in drafts.values() for name in (each.name, each.source.name)}
        for column in self.source.columns:
            if column.refers_to and column.refers_to[0] in drafts:
                self._targets[column.name] = drafts[column.refers_to[0]], column.refers_to[1]
            elif snake(column.name).endswith("_id") and (other := by_stem.get(stem(snake(column.name)[:-3]))):
                self._assume(column, other if other is not self else None)

        people = next((each for each in drafts.values() if each.name == "people"), None)
        owner = column_for("owner", self.source) or (
            first_of(self.source, ["user_id"]) if self.is_logical else None
        )
        if self is people:
            self._assume(self._taken.get("manager_id"), people)
        elif owner and people and self._assume(owner, people):
            self._taken["owner_id"] = owner
        for source, (other, _) in self._targets.items():
            if self.is_logical and other is not self and (name := _LINKS.get(other.name)):
                column = next(each for each in self.source.columns if each.name == source)
                self._taken.setdefault(name, first_of(self.source, [name]) or column)
        self._name_the_rest()

    def _assume(self, column: SourceColumn | None, other: "TableDraft | None") -> bool:
        """Whether the column holds the other table's ids, as it does unless a foreign key says otherwise."""
        if not (column and other and (key := id_of(other.source))):
            return False
        return self._targets.setdefault(column.name, (other, key.name)) == (other, key.name)

    def _name_the_rest(self) -> None:
        # Unless they are worked out below, these would be trusted to mean what ours do.
        special = {"people": {"role"}, "opportunities": {"status"}}.get(self.name, set())
        for column in self.source.columns:
            if column not in self._taken.values():
                self._taken[known_names.unused(snake(column.name), {*self._taken, *special})] = column

    def name_of(self, source: str) -> str | None:
        return next((name for name, column in self._taken.items() if column.name == source), None)

    def describe(self) -> None:
        contents = self._contents()
        for name, column in self._taken.items():
            self.columns[name] = self._entry(name, column, contents.get(name))
            other, key = self._targets.get(column.name, (None, ""))
            if other and other.name_of(key):
                self.joins[name] = f"{other.name}.{other.name_of(key)}"
        first, last = (first_of(self.source, [f"{part}_name", f"{part}name"]) for part in ("first", "last"))
        named = self._taken.get("name")
        if (
            self.name in ("people", "contacts")
            and first
            and last
            and (not named or "user" in snake(named.name))
        ):
            self.columns["name"] = {"source": self._full_name(first, last)}
        if self.name == "people":
            self._describe_people()
        if self.name == "opportunities":
            self._describe_status()
            self._leave_empty("name", "product")
        if self.name == "conversations":
            self._keep_only_calls()
        if self.name == "customers":
            self._leave_empty("industry")

    def entry(self) -> dict[str, Any]:
        entry = {
            "description": " ".join(self.source.comment.split()),
            "source": self._from if self._from != self.name else None,
            "filter": " AND ".join(filter(None, (self._not_deleted(), *self._took_place))),
            "visible": self.visible,
            "key": [self.name_of(column) for column in self.source.key],
            "joins": self.joins,
            "columns": self.columns,
        }
        return {key: value for key, value in entry.items() if value}

    def _contents(self) -> dict[str, Contents]:
        """Of the columns whose declared type may not tell the truth. Ids are left as they are."""
        found = {}
        for name, column in self._taken.items():
            is_id = column.name in (*self.source.key, *self._targets)
            if is_id or column.binary or column.values or self._is_secret(column):
                continue
            sql = self._quoted(column.name)
            if contents := contents_of(self._samples, sql, column, meant_kind(self.name, name)):
                found[name] = contents
        return settled(found)

    def _entry(self, name: str, column: SourceColumn, contents: Contents | None) -> dict[str, Any]:
        kind, source, written = column.kind, self._quoted(column.name), None
        meant = meant_kind(self.name, name)
        if contents and len(contents.spellings) == 1:
            kind = contents.kind
            if not (contents.plain and self._database.dialect == "sqlite"):
                written = contents.spellings[0]
        elif contents:
            self.to_do.append(f"{self.name}.{name} is hidden for now, as it {what_to_do(contents)}")
        elif meant == "date" and kind == "timestamp":
            kind, source = "date", f"DATE({source})"
        elif meant in ("date", "timestamp") and kind == "text":
            kind, written = meant, ISO  # it is empty so far
        unreadable = bool(contents and len(contents.spellings) != 1)
        if secret := self._is_secret(column):
            self.secret.append(name)
        entry = {
            "type": kind if kind != "text" else None,
            "source": source if name != column.name or source.startswith("DATE(") else None,
            "written": written,
            "values": list(column.values),
            "description": " ".join(column.comment.split()),
            "hidden": secret or unreadable or column.binary or column == column_for("deleted", self.source),
            "deprecated": looks("deprecated", column),
        }
        return {key: value for key, value in entry.items() if value}

    def _is_secret(self, column: SourceColumn) -> bool:
        """The built-in CRM keeps all of a record's own fields in one column, the hidden ones too."""
        is_ours = self.source.name in fields.TABLES and any(it.name == "org" for it in self.source.columns)
        return looks("secret", column) or (is_ours and column.name == fields.COLUMN)

    def _not_deleted(self) -> str | None:
        if not (column := column_for("deleted", self.source)):
            return None
        name = self._quoted(column.name)
        if column.kind in ("boolean", "integer", "number"):
            return f"NOT COALESCE({name}, FALSE)" if column.kind == "boolean" else f"COALESCE({name}, 0) = 0"
        if column.kind == "text":
            return f"LOWER(COALESCE({name}, '')) IN ('', '0', 'n', 'no', 'f', 'false')"
        return f"{name} IS NULL"

    def _describe_people(self) -> None:
        role, manager = first_of(self.source, ["role"]), self._taken.get("manager_id")
        roles = ["rep", "manager", "admin"]
        if role and "rep" in (found := self._values(role)) and set(found) <= set(roles):
            self.columns.pop(self.name_of(role.name) or "", None)
            self.columns["role"] = {"values": roles, "source": self._quoted(role.name)}
        else:
            sql = "'rep'"
            if manager:
                kept = f" WHERE {condition}" if (condition := self._not_deleted()) else ""
                managers = f"SELECT report.{self._quoted(manager.name)} FROM {self._from} AS report{kept}"
                key = self._quoted(self._taken["id"].name)
                sql = f"CASE WHEN {key} IN ({managers}) THEN 'manager' ELSE 'rep' END"
            self.columns["role"] = {"values": roles, "source": sql}
            self.to_do.append(
                "Nobody is an admin yet. Name one with `salescoach people set PERSON --role admin`."
            )
        active, email = column_for("active", self.source), self._taken.get("email")
        if active and email and active.kind in ("boolean", "integer"):
            # A leaver is no longer recognised, and their records stay with their manager.
            test = self._quoted(active.name) + ("" if active.kind == "boolean" else " <> 0")
            self.columns["email"]["source"] = f"CASE WHEN {test} THEN {self._quoted(email.name)} END"

    def _describe_status(self) -> None:
        if not (tests := self._outcome_tests()):
            return
        arms = " ".join(f"WHEN {test} THEN '{status}'" for status, test in tests.items())
        self.columns["status"] = {"values": ["open", "won", "lost"], "source": f"CASE {arms} ELSE 'open' END"}
        self.to_do.append(
            f"Check that a deal is {', and '.join(f'{status} if {test}' for status, test in tests.items())}."
        )
        if (closed := self._taken.get("closed_on")) and closed == self._taken.get("expected_close_on"):
            day = self.columns["closed_on"].get("source", self._quoted(closed.name))
            self.columns["closed_on"]["source"] = f"CASE WHEN {' OR '.join(tests.values())} THEN {day} END"

    def _keep_only_calls(self) -> None:
        """A table of activities has emails, notes and plans too. Values mean what they do in an export."""
        for topic, vocabulary, unwanted in _NO_CALLS:
            if column := column_for(topic, self.source):
                words = [each for each in self._values(column) if meaning(vocabulary, each) in unwanted]
                if words:
                    name, listed = self._quoted(column.name), ", ".join(map(self._literal, words))
                    self._took_place.append(f"({name} IS NULL OR {name} NOT IN ({listed}))")
        if (done := column_for("done", self.source)) and done.kind in ("boolean", "integer"):
            name = self._quoted(done.name)
            self._took_place.append(
                f"COALESCE({name}, TRUE)" if done.kind == "boolean" else f"COALESCE({name}, 1) <> 0"
            )
        if self._took_place:
            self.to_do.append(f"Check that a call took place if {' AND '.join(self._took_place)}.")

    def _outcome_tests(self) -> dict[str, str]:
        won, closed = (first_of(self.source, [f"is_{word}", word]) for word in ("won", "closed"))
        if won and closed and won.kind == closed.kind and won.kind in ("boolean", "integer"):
            true = "" if won.kind == "boolean" else " <> 0"
            return {"won": self._quoted(won.name) + true, "lost": self._quoted(closed.name) + true}
        for column in filter(None, (first_of(self.source, ["status"]), self._taken.get("stage"))):
            values, tests = self._values(column), {}
            for status in ("won", "lost"):
                if words := [self._literal(value) for value in values if meaning("status", value) == status]:
                    tests[status] = f"{self._quoted(column.name)} IN ({', '.join(words)})"
            if tests:
                return tests
        return {}

    def _leave_empty(self, *names: str) -> None:
        """Saved questions list these columns, and need no values in them."""
        for name in names:
            self.columns.setdefault(name, {"source": "NULLIF('', '')", "description": "always empty"})

    def _values(self, column: SourceColumn) -> list[str]:
        if column.values or column.kind != "text":
            return list(column.values)
        return sorted(map(str, self._samples.distinct(self._quoted(column.name), _MOST_VALUES)))

    def _full_name(self, first: SourceColumn, last: SourceColumn) -> str:
        given, family = self._quoted(first.name), self._quoted(last.name)
        if self._database.dialect == "sqlite":
            return f"TRIM(COALESCE({given}, '') || ' ' || COALESCE({family}, ''))"
        return f"CONCAT_WS(' ', {given}, {family})"

    def _quoted(self, name: str) -> str:
        keywords = Dialect.get_or_raise(self._database.dialect).tokenizer_class.KEYWORDS
        is_plain = re.fullmatch(r"[a-z_][a-z0-9_]*", name) and name.upper() not in keywords
        return name if is_plain else exp.to_identifier(name, quoted=True).sql(self._database.dialect)

    def _literal(self, text: str) -> str:
        return exp.Literal.string(text).sql(self._database.dialect)
