"""The guard: turns anyone's SQL into SQL that can meet only the rows in Scope.

Its oracle: a guarded query on the whole database returns what the plain query returns on a
database that holds only that Scope's rows.
"""

from collections.abc import Mapping
from dataclasses import InitVar, dataclass
from datetime import date

import sqlglot
from sqlglot import exp

from agent.core.errors import QueryRefused
from agent.core.scope import Scope
from agent.crm.catalog import Catalog
from agent.crm.guard.allowed import check_allowed
from agent.crm.guard.columns import Columns
from agent.crm.guard.computed import substitute_computed
from agent.crm.guard.dates import check_date_arithmetic, pin_day_words, pin_today, spell_for_sqlite
from agent.crm.guard.fence import can_fail, value_can_fail
from agent.crm.guard.groups import complete_groups
from agent.crm.guard.joins import check_joins
from agent.crm.guard.statement import Parameter, bind, force_limit, headings, name_outputs, parse_select
from agent.crm.guard.tables import detach_ctes, resolve_tables
from agent.crm.guard.translation import translate
from agent.crm.guard.visible_rows import Corrections, VisibleRows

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
    fenced: bool = False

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
    """`sql` is in the database's own dialect, or `written_in` "sqlite", and may hold `:parameters`."""
    written_in = written_in or dialect
    if written_in not in (dialect, "sqlite"):
        raise ValueError(f"Only SQLite's SQL is translated, not {written_in}'s.")
    try:
        tree = parse_select(sql, written_in)
        bind(tree, parameters or {})
        titles = headings(tree, written_in)
        pin_today(tree, today)
        check_allowed(tree, written_in)

        resolve_tables(tree, catalog, written_in)
        columns = Columns(tree, catalog)
        check_joins(tree, columns)
        check_date_arithmetic(tree, written_in)
        pin_day_words(tree, today)

        if dialect == "postgres":
            complete_groups(tree, columns)
        if written_in == "sqlite":
            spell_for_sqlite(tree)
        if written_in != dialect:
            translate(tree, dialect)
        asked = _generate(tree.copy(), dialect, pretty=True)

        fenced = can_fail(tree, dialect)
        name_outputs(tree, titles)
        references = detach_ctes(tree)
        tables = tuple(sorted({reference.meta["table"] for reference in references}))
        visible = VisibleRows(catalog, scope, today, dialect, corrections or {}, columns.wanted)
        fenced = fenced or any(value_can_fail(value, dialect) for value in visible.computed(tables))
        for reference in substitute_computed(references, catalog, scope, today, dialect, columns.wanted):
            visible.substitute(reference, fenced=fenced)
        tree = force_limit(tree, max_rows + 1)  # one more tells that the result was cut
        # Unquoted, a server reads a name such as `user` as a function. SQLite has no such names.
        scoped = _generate(tree, dialect, identify=dialect != "sqlite")
        return GuardedQuery(scoped, asked, tables, max_rows, _SEAL, fenced)
    except RecursionError:
        raise QueryRefused("The query is nested too deeply. Split it into simpler steps.") from None
    except sqlglot.errors.SqlglotError as error:
        raise QueryRefused(f"The query cannot run on {dialect}: {error}. Write it another way.") from error


def _generate(tree: exp.Query, dialect: str, **style: bool) -> str:
    # MySQL runs what is inside /*! comments */.
    return tree.sql(dialect, copy=False, comments=False, unsupported_level=sqlglot.ErrorLevel.RAISE, **style)
