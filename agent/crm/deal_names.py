"""The names of the deals in Scope, for looking among them on every turn."""

from datetime import date

from agent.core.scope import Scope
from agent.crm.reader import Crm

FEW = 500


def few_deal_names(crm: Crm, scope: Scope) -> list[tuple[str, str]] | None:
    """Each id and name, or None where there are so many that the database had better search them.

    This query is guarded once for a Scope, and one that holds a question's words each time anew.
    """
    result = crm.read("SELECT id, name FROM opportunities", scope, date.min, max_rows=FEW)
    return None if result.truncated else [(str(deal), str(name or "")) for deal, name in result.rows]
