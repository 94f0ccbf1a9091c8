"""As much of SOQL as a sync needs, with Salesforce's checks of names, types and quotes."""

import operator
import re
from dataclasses import dataclass
from datetime import datetime

from tests.standins.salesforce.org import Refusal, stamp

TOKEN = re.compile(r"'(?:[^'\\]|\\.)*'|\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-][\d:]+))?|[\w.]+|[<>!]=|\S")
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
LITERALS = {
    "datetime": (r"\d{4}-\d\d-\d\dT.+", lambda text: stamp(datetime.fromisoformat(text))),
    "date": (r"\d{4}-\d\d-\d\d", str),
    "boolean": ("true|false", lambda text: text.lower() == "true"),
    **dict.fromkeys(("int", "double", "currency", "percent"), (r"[\d.]+", float)),
}


@dataclass
class Query:
    table: object
    columns: list
    test: object
    order: list
    limit: int | None


class Parser:
    def __init__(self, org, text):
        self.org, self.text, self.tokens = org, text, TOKEN.findall(text)[::-1]

    def query(self):
        self.expect("SELECT")
        names = self.listed(self.next)
        self.expect("FROM")
        name = self.next()
        if not (table := self.org.readable(name)):
            raise self.error(
                "INVALID_TYPE",
                f"sObject type '{name}' is not supported. If you are attempting to use a custom object, "
                "be sure to append the '__c' after the entity name.",
            )
        self.table = table
        columns = [self.field(name)["name"] for name in names]
        if len(set(columns)) < len(columns):
            raise self.error("INVALID_FIELD", "duplicate field selected")
        test = self.condition() if self.take("WHERE") else lambda row: True
        order = (
            self.listed(lambda: self.field(self.next(), "sortable")["name"])
            if self.take("ORDER", "BY")
            else []
        )
        limit = int(self.next()) if self.take("LIMIT") else None
        if self.tokens:
            raise self.unexpected()
        return Query(table, columns, test, order, limit)

    def condition(self):
        """AND and OR cannot be mixed without brackets."""
        tests = [self.term()]
        for word, combine in (("AND", all), ("OR", any)):
            while self.take(word):
                tests.append(self.term())
            if len(tests) > 1:
                return lambda row, combine=combine: combine(test(row) for test in tests)
        return tests[0]

    def term(self):
        if self.take("("):
            test = self.condition()
            self.expect(")")
            return test
        field = self.field(self.next(), "filterable")
        name, negated = field["name"], self.take("NOT")
        if self.take("IN", "("):
            values = self.listed(lambda: self.literal(field))
            self.expect(")")
            return lambda row: (row.get(name) in values) != negated
        sign, value = self.next(), self.literal(field)
        if negated or sign not in (*COMPARISONS, "=", "!="):
            raise self.unexpected()
        if compare := COMPARISONS.get(sign):
            return lambda row: row.get(name) is not None and compare(row.get(name), value)
        return lambda row: (row.get(name) == value) == (sign == "=")

    def literal(self, field):
        if self.take("NULL"):
            return None
        text = self.next()
        pattern, read = LITERALS.get(
            field["type"], ("'.*'", lambda text: re.sub(r"\\(.)", r"\1", text[1:-1]))
        )
        if not re.fullmatch(pattern, text, re.IGNORECASE):
            raise self.error(
                "INVALID_FIELD",
                f"value of filter criterion for field '{field['name']}' must be of type {field['type']}",
            )
        return read(text)

    def field(self, name, ability=None):
        if not (field := self.table.visible().get(name)):
            raise self.error(
                "INVALID_FIELD",
                f"No such column '{name}' on entity '{self.table.name}'. If you are attempting to use a "
                "custom field, be sure to append the '__c' after the custom field name.",
            )
        if ability and not field[ability]:
            raise self.error("INVALID_FIELD", f"field '{name}' is not {ability} in a query call")
        return field

    def listed(self, read):
        found = [read()]
        while self.take(","):
            found.append(read())
        return found

    def take(self, *words):
        if found := [each.upper() for each in self.tokens[-len(words) :]][::-1] == list(words):
            del self.tokens[-len(words) :]
        return found

    def expect(self, word):
        if not self.take(word):
            raise self.unexpected()

    def next(self):
        if not self.tokens:
            raise self.unexpected()
        return self.tokens.pop()

    def unexpected(self):
        return self.error(
            "MALFORMED_QUERY", f"unexpected token: '{self.tokens[-1] if self.tokens else '<EOF>'}'"
        )

    def error(self, code, words):
        return Refusal(400, code, f"\n{self.text[:60]}\n       ^\nERROR at Row:1:Column:8\n{words}")
