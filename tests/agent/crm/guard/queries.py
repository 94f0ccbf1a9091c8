"""Random queries that every dialect can run, with one right answer each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Relation:
    sql: str  # a table's name, or a subquery in brackets
    key: tuple[str, ...]  # columns that hold ids
    text: tuple[str, ...]
    number: tuple[str, ...]


RELATIONS = {
    relation.sql: relation
    for relation in (
        Relation("people", ("id", "manager_id"), ("name",), ()),
        Relation("products", ("name",), ("id",), ("list_price",)),
        Relation("customers", ("id", "owner_id"), ("name", "kind"), ("employees",)),
        Relation("contacts", ("id", "customer_id"), ("name",), ()),
        Relation(
            "opportunities", ("id", "customer_id", "owner_id", "product"), ("name", "status"), ("amount",)
        ),
        Relation("tasks", ("id", "opportunity_id", "customer_id", "owner_id"), ("title",), ()),
        Relation("conversations", ("id", "customer_id", "owner_id"), ("summary",), ("duration_minutes",)),
        Relation("transcripts", ("id", "conversation_id"), ("text",), ("position",)),
    )
}
JOINS = [
    ("opportunities", "customer_id", "customers", "id"),
    ("opportunities", "owner_id", "people", "id"),
    ("opportunities", "product", "products", "name"),
    ("opportunities", "customer_id", "conversations", "customer_id"),
    ("contacts", "customer_id", "customers", "id"),
    ("tasks", "opportunity_id", "opportunities", "id"),
    ("tasks", "customer_id", "customers", "id"),
    ("transcripts", "conversation_id", "conversations", "id"),
    ("people", "manager_id", "people", "id"),
]
# Every generated SELECT gives these three columns. A CTE that shadows `opportunities` so has the
# very columns that the rule for customers reads.
SHAPE = (("customer_id",), ("owner_id",), ("amount",))


class Queries:
    def __init__(self, rng, dialect):
        self.rng = rng
        self.dialect = dialect
        self.aliases = 0

    def statement(self):
        query = self.query(RELATIONS, depth=2)
        return f"{query} ORDER BY 1, 2, 3 LIMIT {self.rng.randint(1, 30)}" if self.chance(0.2) else query

    def chance(self, share):
        return self.rng.random() < share

    def query(self, known, depth):
        if depth and self.chance(0.3):
            name = self.rng.choice(["opportunities", "opportunities", "conversations", "customers", "mine"])
            # To SQLite a CTE's own name inside it is a circle, and to the others it is the table.
            inside = {key: each for key, each in known.items() if key != name or self.dialect != "sqlite"}
            after = known | {name: Relation(name, *SHAPE)}
            return f"WITH {name} AS ({self.query(inside, depth - 1)}) {self.compound(after, depth - 1)}"
        return self.compound(known, depth)

    def compound(self, known, depth):
        if self.chance(0.2):
            operator = self.rng.choice(["UNION", "UNION ALL", "EXCEPT", "INTERSECT"])
            return f"{self.select(known, depth)} {operator} {self.select(known, depth)}"
        return self.select(known, depth)

    def select(self, known, depth):
        sources, start = self.sources(known, depth)
        key, text, number = (self.column(sources, kind) for kind in ("key", "text", "number"))
        where = f" WHERE {self.condition(sources, known, depth)}" if self.chance(0.5) else ""
        distinct, rest = "", ""
        match self.rng.choice(["plain", "plain", "groups", "total", "window", "scalar", "distinct"]):
            case "groups":
                rest = f" GROUP BY {key}" + self.rng.choice(["", " HAVING COUNT(*) > 1"])
                text, number = f"MAX({text})", self.total(number)
            case "total":
                key, text, number = f"MIN({key})", f"MAX({text})", self.total(number)
            case "window":
                call = self.rng.choice(["RANK()", "COUNT(*)", f"SUM({number})"])
                number = f"{call} OVER (PARTITION BY {key} ORDER BY {text})"
            case "scalar" if depth:
                number = self.correlated("COUNT(*)", sources, known, depth)
            case "distinct":
                distinct = "DISTINCT "
        columns = f"{key} AS customer_id, {text} AS owner_id, {number} AS amount"
        return f"SELECT {distinct}{columns} FROM {start}{where}{rest}"

    def total(self, number):
        return self.rng.choice(["COUNT(*)", f"SUM({number})", f"MAX({number})", f"COUNT(DISTINCT {number})"])

    def sources(self, known, depth):
        if self.chance(0.5):
            alias, relation = self.source(known, depth)
            return {alias: relation}, f"{relation.sql} AS {alias}"
        left, our, right, their = self.rng.choice(JOINS)
        (a, first), (b, second) = (self.source(known, depth, name) for name in (left, right))
        our, their = (
            name if name in each.key else each.key[0] for name, each in ((our, first), (their, second))
        )
        sides = ["JOIN", "LEFT JOIN", "RIGHT JOIN", *(["FULL JOIN"] if self.dialect != "mysql" else [])]
        joined = f"{first.sql} AS {a} {self.rng.choice(sides)} {second.sql} AS {b} ON {a}.{our} = {b}.{their}"
        return {a: first, b: second}, f"({joined})" if self.chance(0.1) else joined

    def source(self, known, depth, name=None):
        self.aliases += 1
        alias = f"t{self.aliases}"
        if depth and self.chance(0.25):
            return alias, Relation(f"({self.query(known, depth - 1)})", *SHAPE)
        return alias, known.get(name) or self.rng.choice(list(known.values()))

    def column(self, sources, kind):
        columns = [f"{alias}.{name}" for alias, each in sources.items() for name in getattr(each, kind)]
        return self.rng.choice(columns) if columns else f"LENGTH({self.column(sources, 'text')})"

    def condition(self, sources, known, depth):
        key, text, number = (self.column(sources, kind) for kind in ("key", "text", "number"))
        simple = [
            f"{number} > {self.rng.randrange(8)}",
            f"ABS({number} - 5) * 2 < 40",
            f"{text} LIKE '%{self.rng.randrange(4)}%'",
            f"{key} IS NOT NULL",
            f"{key} <> 'ann' OR 1 = 1",
            f"{key} IN ('bob', 'di', 'c1', 'c2', 'o3', 'v4', 'p1') OR {number} < 6",
        ]
        if not depth or self.chance(0.5):
            return self.rng.choice(simple)
        negated = self.rng.choice(["", "NOT "])
        if self.chance(0.5):
            return f"{negated}EXISTS {self.correlated('1', sources, known, depth)}"
        alias, other = self.source(known, depth - 1)
        theirs = self.column({alias: other}, "key")
        return f"{key} {negated}IN (SELECT {theirs} FROM {other.sql} AS {alias} WHERE {theirs} IS NOT NULL)"

    def correlated(self, value, sources, known, depth):
        alias, other = self.source(known, depth - 1)
        same = f"{self.column({alias: other}, 'key')} = {self.column(sources, 'key')}"
        return f"(SELECT {value} FROM {other.sql} AS {alias} WHERE {same})"
