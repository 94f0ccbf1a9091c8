"""What a sheet's author hid, such as the costs beside its prices. openpyxl's streaming does not tell."""

from dataclasses import dataclass
from zipfile import ZipFile

from openpyxl.packaging.relationship import get_dependents
from openpyxl.xml.functions import iterparse

_MOST_COLUMNS = 16_384  # Excel has no more


@dataclass(frozen=True)
class Hidden:
    rows: set[int]  # from 1
    columns: set[int]


def hidden_in(archive: ZipFile, part: str) -> Hidden:
    """A row that is only folded away, or that a filter passes over, is not hidden."""
    rows, columns, number = set(), set[int](), 0
    is_filtered = any(b"filterColumn" in archive.read(each) for each in _tables(archive, part))
    with archive.open(part) as sheet:
        for _, element in iterparse(sheet):
            tag, is_hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
            if tag == "row":
                number = int(element.get("r") or number + 1)
                if is_hidden and element.get("outlineLevel", "0") == "0":
                    rows.add(number)
                element.clear()
            elif tag == "col" and is_hidden:
                columns.update(
                    range(int(element.get("min")), min(int(element.get("max")), _MOST_COLUMNS) + 1)
                )
            is_filtered |= tag == "filterColumn"
    return Hidden(set() if is_filtered else rows, columns)


def _tables(archive: ZipFile, part: str) -> list[str]:
    folder, _, name = part.rpartition("/")
    if (listing := f"{folder}/_rels/{name}.rels") not in archive.namelist():
        return []
    return [each.target for each in get_dependents(archive, listing) if each.Type.endswith("/table")]
