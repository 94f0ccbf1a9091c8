"""What `connect` prints: the mapping, what is left to do, and a first question."""

import shlex
from collections.abc import Iterator

from adapters.crms.connector import CrmObject
from agent.crm.importing.messages import Message, in_language
from agent.crm.importing.messages import say as imported
from agent.crm.importing.report import some
from agent.crm.importing.store import Store, open_store
from agent.crm.people import Directory
from bot.home import Home
from bot.refreshing.sync.connection import Connection, Mapped
from bot.refreshing.sync.messages import say
from bot.refreshing.sync.report import SyncReport

_MOST_FIELDS = 30


def welcome(home: Home, report: SyncReport) -> Iterator[str]:
    with open_store(home.built_in, home.real_org) as store:
        connection = Connection.kept_in(store)
        assert connection is not None
        for of, mapped in connection.objects():
            sheets = [each for each in report.sheets if (each.name, each.kind) == (of.label, mapped.kind)]
            rows = next(each.rows for each in report.objects if each.object == of.label)
            yield say("object", object=of.label, kind=imported(f"kinds.{mapped.kind}"), count=rows)
            stages = dict.fromkeys(line for each in sheets for line in (*each.stage_lines(), *each.notes))
            yield from (_indented(line) for line in (*_fields(store, of, mapped), *stages))
        owned = "SELECT owner_id FROM opportunities WHERE org = :org AND retired_on IS NULL"
        owners = store.column(owned)
    yield from (*report.notes, *report.warnings)
    directory = home.directory(home.real_org)
    if len(directory) > 1 and not any(person.manager_id for person in directory):
        yield say("no_managers", crm=connection.title)
    if all(person.role != "admin" for person in directory):
        yield say("no_admin")
    yield say("connected", crm=connection.title)
    if not owners:
        yield say("empty", crm=connection.title)
    elif asker := _who_sees_most(directory, owners):
        yield say("first_question", person=shlex.quote(asker))


def _indented(line: str) -> str:
    return Message.of(lambda language: f"  {in_language(line, language)}")


def _fields(store: Store, of: CrmObject, mapped: Mapped) -> Iterator[str]:
    yield from (f"{each.label} → {mapped.means[each.key]}" for each in of.fields if each.key in mapped.means)
    own = [
        each for each in store.fields(mapped.kind) if each.name in mapped.custom.values() and not each.removed
    ]
    for key, is_hidden in ("own_fields", False), ("hidden_fields", True):
        if labels := [each.label for each in own if each.hidden == is_hidden]:
            yield say(key, names=some(labels, _MOST_FIELDS))


def _who_sees_most(directory: Directory, owners: set[str | None]) -> str | None:
    """As `--as` takes them."""
    scopes = {person: directory.scope_of(person).owners for person in directory}
    seen = {person: len(owners if scope is None else owners & scope) for person, scope in scopes.items()}
    if not any(seen.values()):
        return None
    person = max(seen, key=seen.__getitem__)
    return next(
        each for each in (person.name, person.email, person.id) if each and len(directory.matching(each)) == 1
    )
