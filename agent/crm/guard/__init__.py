"""The guard: turns anyone's SQL into SQL that can meet only the rows in Scope.

Its oracle: a guarded query on the whole database returns what the plain query returns on a
database that holds only that Scope's rows.
"""

from collections.abc import Mapping
from dataclasses import InitVar, dataclass
from datetime import date

import sqlglot
from sqlglot import exp

from agent.crm.catalog import Catalog
from agent.crm.guard.allowed import check_allowed
from agent.crm.guard.dates import pin_today, spell_dates
from agent.crm.guard.fence import can_fail
from agent.crm.guard.joins import check_joins
from agent.crm.guard.names import check_columns, name_outputs, resolve_tables
from agent.crm.guard.statement import Parameter, bind, force_limit, parse_select
from agent.crm.guard.visible_rows import Corrections, VisibleRows
from agent.crm.scope import Scope
from agent.errors import QueryRefused

__all__ = ["MAX_ROWS", "Corrections", "GuardedQuery", "Parameter", "guard"]

MAX_ROWS = 10_000

_SEAL = object()


@dataclass(frozen=True)
class GuardedQuery:
    """The only thing that a Database runs, and only `guard` makes one."""

    sql: str  # what runs
    asked: str  # what people are shown: the same query in the catalog's names, before scoping
    tables: tuple[str, ...]
    max_rows: int
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("Only guard() makes a GuardedQuery.")


def guard(
    sql: str,
    catalog: Catalog,
    scope: Scope,
    *,
    today: date,
    dialect: str = "sqlite",
    written_in: str | None = None,
    parameters: Mapping[str, Parameter] | None = None,
    corrections: Corrections | None = None,
    max_rows: int = MAX_ROWS,
) -> GuardedQuery:
    """`sql` is in the dialect `written_in`, by default the database's own, and may hold `:parameters`."""
    try:
        tree = parse_select(sql, written_in or dialect)
        bind(tree, parameters or {})
        pin_today(tree, today)
        check_allowed(tree, dialect)
        spell_dates(tree, dialect)
        asked = _generate(tree, dialect, pretty=True)

        name_outputs(tree, dialect)
        references = resolve_tables(tree, catalog, dialect)
        wanted = check_columns(tree, references, catalog)
        check_joins(tree)

        visible = VisibleRows(catalog, scope, dialect, corrections or {})
        fenced = can_fail(tree)
        for reference in references:
            visible.substitute(reference, wanted, fenced=fenced)
        tree = force_limit(tree, max_rows + 1)  # one more tells that the result was cut
        tables = tuple(sorted({reference.name.lower() for reference in references}))
        return GuardedQuery(_generate(tree, dialect), asked, tables, max_rows, _SEAL)
    except RecursionError:
        raise QueryRefused("The query is nested too deeply. Split it into simpler steps.") from None
    except sqlglot.errors.SqlglotError as error:
        raise QueryRefused(f"The query cannot run on {dialect}: {error}. Write it another way.") from error


def _generate(tree: exp.Query, dialect: str, *, pretty: bool = False) -> str:
    # MySQL runs what is inside /*! comments */.
    return tree.sql(dialect, comments=False, pretty=pretty, unsupported_level=sqlglot.ErrorLevel.RAISE)
