"""Columns and cells as the API gives and takes them."""

from datetime import datetime, time

from tests.standins.feishu_base.tables import TYPES

_CONVERSION_FAILED = {1: 1254060, 2: 1254061, 3: 1254062, 4: 1254063, 5: 1254064, 7: 1254065, 11: 1254066}
_CONVERSION_FAILED |= {13: 1254072, 15: 1254068, 18: 1254067, 21: 1254074}


class Refusal(Exception):
    def __init__(self, code, message, status=200, headers=None):
        self.code, self.message, self.status, self.headers = code, message, status, headers or {}


def listed(value):
    return [] if value is None else value if isinstance(value, list) else [value]


def column_json(column, is_first):
    code, ui_type = TYPES[column.type]
    about = {"field_id": column.id, "field_name": column.name, "is_primary": is_first}
    return about | {"type": code, "ui_type": ui_type, "property": _property(column, column.type)}


def _property(column, kind):
    if kind == "lookup":  # which does not say what it holds
        target = {
            "target_field": (column.copies or column.table.columns[0]).id,
            "roll_up": int(not column.copies),
        }
        return {"formatter": "", "filter_info": {"target_table": column.table.id}, **target}
    if kind == "formula":
        code, ui_type = TYPES[column.holds]
        result = {"data_type": code, "ui_type": ui_type, "ui_property": _property(column, column.holds)}
        reads = (
            f"bitable::$table[{column.table.id}].$column[{column.table.columns[0].id}]"
            if column.table
            else "1"
        )
        return {"formatter": "", "formula_expression": reads, "type": result}
    if kind in ("link", "two_way_link"):
        return {"multiple": True, "table_id": column.table.id, "table_name": column.table.name}
    if kind in ("choice", "choices"):
        return {
            "options": [{"id": f"opt{n}", "name": name, "color": n} for n, name in enumerate(column.choices)]
        }
    return {
        "number": {"formatter": "0.00"},
        "money": {"formatter": "0.00", "currency_code": column.currency},
        "percent": {"formatter": "0%", "min": 0, "max": 1, "range_customize": True},
        "rating": {"formatter": "0", "min": 1, "max": 5, "rating": {"symbol": "star"}},
        "date": {"date_formatter": "yyyy/MM/dd", "auto_fill": False},
        "moment": {"date_formatter": "yyyy/MM/dd HH:mm", "auto_fill": False},
        "created": {"date_formatter": "yyyy/MM/dd"},
        "modified": {"date_formatter": "yyyy/MM/dd"},
        "person": {"multiple": True},
    }.get(kind)


def cell_json(base, kind, value):
    if kind in ("text", "email"):
        lines = str(value).splitlines(keepends=True)  # a text comes in pieces
        return [{"text": line, "type": "url" if kind == "email" else "text"} for line in lines]
    if kind in ("date", "moment"):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time(), base.zone)
        return int(moment.timestamp() * 1000)
    if kind in ("person", "created_by"):
        return [base.person_json(each) for each in listed(value)]
    if kind in ("link", "two_way_link"):
        return {"link_record_ids": listed(value)}
    if kind == "percent":
        return value / 100
    if kind == "choices":
        return value.split("; ")
    if kind == "url":
        return {"link": value, "text": "链接"}
    if kind == "location":
        return {"full_address": value, "name": value[-3:], "location": "116.39,39.90"}
    return [{"file_token": "box1", "name": value, "size": 1}] if kind == "attachment" else value


def computed_json(base, column, value):
    cells = [part for each in listed(value) for part in listed(cell_json(base, column.holds, each))]
    return {"type": TYPES[column.holds][0], "value": cells}


def value_of(base, column, cell):
    """Of a cell that is written."""
    code, ui_type = TYPES[column.type]
    if code not in _CONVERSION_FAILED:
        raise Refusal(1254015, "Field types do not match.", 400)
    if cell is None:
        return None
    if not _fits(base, column, code, cell):
        raise Refusal(_CONVERSION_FAILED[code], f"{ui_type}FieldConvFail")
    if code == 5:
        moment = datetime.fromtimestamp(cell / 1000, base.zone)
        return moment.date() if column.type == "date" else moment
    if code in (11, 18, 21):
        ids = [each["id"] for each in cell] if code == 11 else cell
        return ids[0] if len(ids) == 1 else ids
    if code == 2:
        return round(cell * 100, 10) if column.type == "percent" else cell
    return "; ".join(cell) if code == 4 else cell["link"] if code == 15 else cell


def _fits(base, column, code, cell):
    shape = {1: [str], 2: [int, float], 3: [str], 5: [int], 7: [bool], 13: [str], 15: [dict]}.get(
        code, [list]
    )
    if type(cell) not in shape:
        return False
    if code == 11:
        return all(isinstance(each, dict) and each.get("id") in base.people for each in cell)
    return code not in (18, 21) or all(isinstance(each, str) and each in column.table.rows for each in cell)
