"""Linking everyone at once, from a list of names with their addresses."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from agent.core.errors import InputRefused
from agent.crm.importing.sheets import Sheet, read_sheets
from agent.crm.people import Directory, Person
from bot.people.identity import Identities
from bot.people.staff_changes import StaffChanges
from bot.state.records import Records

_HEADERS = {
    "name": "name|fullname|person|employee|rep|salesagent|姓名|名字|员工|销售",
    "email": "email|emailaddress|workemail|mail|邮箱|电子邮箱|工作邮箱|企业邮箱",
    "phone": "phone|mobile|phonenumber|mobilephone|手机|手机号|手机号码|电话",
    "role": "role|角色",
    "manager": "manager|reportsto|上级|直属上级|经理",
    "team": "team|团队",
}
_ROLES = {"销售": "rep", "经理": "manager", "管理员": "admin"}


@dataclass
class RosterReport:
    linked: list[Person] = field(default_factory=list)
    not_in_crm: list[str] = field(default_factory=list)  # a company's roster lists more than its sales team


def apply_roster(
    records: Records, directory: Directory, path: Path, chats: Mapping[str, str]
) -> RosterReport:
    """All of the file or none of it. An empty cell changes nothing.

    `chats` has, by platform, what the column of its accounts may be called.
    """
    headers = {**_HEADERS, **chats}
    sheet = read_sheets(path, lambda header: _field(header, headers) is not None)[0]
    columns = _columns(sheet, headers)
    staffing, report = StaffChanges(records, directory), RosterReport()
    rows: dict[str, tuple[int, Person, dict[str, str]]] = {}
    for number, cells in sheet.rows():
        row = {name: cells[position] for name, position in columns.items() if cells[position]}
        with _blaming(sheet, number, columns["name"]):
            person = _find(directory, row)
            if person and person.id in rows:
                raise InputRefused(f"{person.name} is in row {rows[person.id][0]} too. Keep one of them.")
        if person:
            rows[person.id] = number, person, row
        else:
            report.not_in_crm.append(row.get("name") or f"row {number}")

    setters: dict[str, Callable[[Person, str], None]] = {
        "email": staffing.set_email,
        "phone": staffing.set_phone,
        "role": lambda person, role: staffing.set_role(person, _ROLES.get(role, role)),
        "manager": staffing.set_manager,
        "team": staffing.set_team,
    }
    for name, setter in setters.items():  # all roles before any manager, so the rows may come in any order
        for number, person, row in rows.values():
            if name in row:
                with _blaming(sheet, number, columns[name]):
                    setter(person, row[name])
    staffing.save()
    for _, person, row in rows.values():
        for platform in chats.keys() & row.keys():
            Identities(records).link(platform, row[platform], person)
        if row.keys() & {"email", "phone", *chats}:
            report.linked.append(person)
    return report


def _field(header: str, headers: Mapping[str, str]) -> str | None:
    bare = re.sub(r"[\W_]", "", header).lower()
    return next((name for name, spellings in headers.items() if bare in spellings.split("|")), None)


def _columns(sheet: Sheet, headers: Mapping[str, str]) -> dict[str, int]:
    found = reversed([(_field(header, headers), position) for position, header in enumerate(sheet.header)])
    columns = {name: position for name, position in found if name}
    if "name" not in columns or len(columns) < 2:
        raise InputRefused(
            f"{sheet.name} has the columns {', '.join(sheet.header)}. A roster needs `name`, and at least "
            f"one of: {', '.join(list(headers)[1:])}."
        )
    return columns


def _find(directory: Directory, row: dict[str, str]) -> Person | None:
    """By name, or else by an address that the CRM already has."""
    named = directory.matching(row.get("name", ""))
    by_address = directory.recognise([row.get("email", "")], None)
    if len(named) > 1 and by_address not in named:
        return directory.find(row["name"])  # which refuses, and names them
    return named[0] if len(named) == 1 else by_address


@contextmanager
def _blaming(sheet: Sheet, row: int, position: int) -> Iterator[None]:
    try:
        yield
    except InputRefused as error:
        raise sheet.refusal(row, sheet.header[position], f"{error} Nothing was changed.") from error
