"""Tells the copy of a CRM's own fields and stages, whether or not any record has changed."""

from dataclasses import replace
from typing import Literal

from adapters.crms.connector import Stage
from agent.crm.fields import TABLES
from agent.crm.importing.declared import declare, drop_fields, state_stages
from agent.crm.importing.store import Store
from agent.crm.reader import StatedStage
from agent.text.terms import squash
from bot.refreshing.sync.connection import Connection
from bot.refreshing.sync.feeding import declared_in

_OUTCOMES: dict[str, Literal["open", "won", "lost"]] = {"open": "open", "won": "won", "lost": "lost"}


def define(store: Store, connection: Connection) -> Connection:
    """Gives it back with the name of each custom field."""
    declared = {of.key: declared_in(of, mapped) for of, mapped in connection.objects()}
    for table in TABLES:
        if fields := [declared[of.key].values() for of, _ in connection.objects(table)]:
            drop_fields(store, table, {each.key for its in fields for each in its})
            for its in fields:
                declare(store, table, list(its), None)
    names = {key: field.name for field in store.fields() if not field.removed for key in field.keys}
    custom = {
        of: {key: names[it.key] for key, it in its.items() if it.key in names} for of, its in declared.items()
    }
    state_stages(store, [StatedStage(**vars(each)) for each in _stages(connection)])
    return replace(
        connection, mapped={key: replace(it, custom=custom[key]) for key, it in connection.mapped.items()}
    )


def _stages(connection: Connection) -> tuple[Stage, ...]:
    """Where the CRM has no list of stages, the choices of the deals' column are in the funnel's order."""
    of, mapped = connection.objects("opportunities")[0]
    choices = next((each.choices for each in of.fields if mapped.means.get(each.key) == "stage"), ())
    stages = connection.schema.stages or tuple(map(Stage, choices))
    said = {squash(word): _OUTCOMES[status] for word, status in connection.stages.items()}
    return tuple(replace(each, outcome=said.get(squash(each.name), each.outcome)) for each in stages)
