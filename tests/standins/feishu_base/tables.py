"""What a Base holds. Cells are kept as plain values, and shaped for the wire by `shapes.py`."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count

# Feishu's `type` and `ui_type` of each.
TYPES = {
    "text": (1, "Text"),
    "email": (1, "Email"),
    "number": (2, "Number"),
    "money": (2, "Currency"),
    "percent": (2, "Progress"),
    "rating": (2, "Rating"),
    "choice": (3, "SingleSelect"),
    "choices": (4, "MultiSelect"),
    "date": (5, "DateTime"),
    "moment": (5, "DateTime"),
    "boolean": (7, "Checkbox"),
    "person": (11, "User"),
    "phone": (13, "Phone"),
    "url": (15, "Url"),
    "attachment": (17, "Attachment"),
    "link": (18, "SingleLink"),
    "lookup": (19, "Lookup"),
    "formula": (20, "Formula"),
    "two_way_link": (21, "DuplexLink"),
    "location": (22, "Location"),
    "created": (1001, "CreatedTime"),
    "modified": (1002, "ModifiedTime"),
    "created_by": (1003, "CreatedUser"),
    "serial": (1005, "AutoNumber"),
    "button": (3001, "Button"),
}
_numbers = count(1)


def new_id(prefix):
    return f"{prefix}{next(_numbers):07d}"


@dataclass
class Column:
    name: str
    type: str = "text"
    means: str | None = None  # its name in the neutral handle, if that is not its label
    choices: list[str] = field(default_factory=list)
    currency: str = "CNY"
    table: "Table | None" = None  # that a link leads to, or a lookup or formula reads
    back_of: "Column | None" = None  # the other end of a two-way link, which holds the ids
    holds: str = "text"  # the type of a lookup's or formula's result
    copies: "Column | None" = None  # that a lookup gives as it is
    compute: Callable | None = None  # from a record's values
    id: str = field(default_factory=lambda: new_id("fld"))

    @property
    def key(self):
        return self.means or self.name


@dataclass(frozen=True)
class Record:
    id: str
    cells: dict  # by the columns' ids. People and links are an id, or a list of them
    created: int
    modified: int


@dataclass(eq=False)
class Table:
    name: str
    kind: str
    columns: list[Column]
    id: str = field(default_factory=lambda: new_id("tbl"))
    revision: int = 1
    is_synced: bool = False  # from another source, and so read-only
    rows: dict = field(default_factory=dict)  # a Record, or the number from which `make` makes one
    make: Callable | None = None
    replaced: list = field(default_factory=list)  # when, the id, and what a lagging search still shows

    def column(self, key):
        [column] = [each for each in self.columns if key in (each.key, each.name)]
        return column

    def record(self, row):
        return self.make(row) if isinstance(row, int) else row

    def values(self, record):
        stored = [each for each in self.columns if not (each.compute or each.back_of or each.type in MADE)]
        return {
            each.key: record.cells.get(each.id, False if each.type == "boolean" else None) for each in stored
        }

    def changed(self, record_id, cells, now):
        """The record as it would be. Feishu's times are whole seconds."""
        stamp = int(now.timestamp()) * 1000
        before = self.record(self.rows.get(record_id)) or Record(record_id, {}, stamp, stamp)
        kept = {key: value for key, value in (before.cells | cells).items() if value not in (None, "", [])}
        return replace(before, cells=kept, modified=stamp)

    def put(self, record_id, record, now):
        before = self.record(self.rows.get(record_id))
        self.replaced.append((now, record_id, before))
        if record:
            self.rows[record_id] = record
        else:
            del self.rows[record_id]
        self.revision += 1
        for column in self.columns:
            ends = {str(each.cells.get(column.id)) if each else "None" for each in (before, record)}
            if column.type == "two_way_link" and len(ends) > 1:
                column.table.revision += 1

    def rows_as_of(self, time):
        late = [(record_id, before) for at, record_id, before in reversed(self.replaced) if at > time]
        rows = self.rows | dict(late) if late else self.rows
        return [row for row in rows.values() if row is not None]


MADE = {"created", "modified", "created_by", "serial", "button"}  # by the Base itself
