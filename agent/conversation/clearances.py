"""The Scopes that a person has had. What they were shown in one stays theirs while their own covers it."""

from sqlalchemy import Engine

from agent.core.rows import find
from agent.core.scope import Scope
from agent.core.tables import clearances
from agent.core.upserts import add_once


def covered(engine: Engine, person_id: str, scope: Scope) -> frozenset[str]:
    """The fingerprints of their Scopes that this one covers, its own included. It is noted as theirs."""
    theirs = {"org": scope.org, "person_id": person_id}
    with engine.connect() as connection:
        held = {row.fingerprint: row.owners for row in find(connection, clearances, **theirs)}
    if scope.fingerprint not in held:
        held[scope.fingerprint] = scope.listed
        with engine.begin() as connection:
            add_once(connection, clearances, **theirs, fingerprint=scope.fingerprint, owners=scope.listed)
    return frozenset(
        fingerprint
        for fingerprint, owners in held.items()
        if scope.covers(Scope.from_listed(scope.org, owners))
    )
