"""From text to the tree of exactly one SELECT, with its parameters filled in and a LIMIT."""

import logging
import math
import re
from collections.abc import Mapping, Sequence
from datetime import date

import sqlglot
from sqlglot import exp
from sqlglot.errors import ParseError, TokenError

from agent.core.errors import QueryRefused

MAX_CHARACTERS = 20_000

_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")

Scalar = str | int | float | date | None
Parameter = Scalar | Sequence[Scalar]  # a sequence stands in `IN (:name)`

# sqlglot warns of each statement that it does not know. We refuse those, with a reason of our own.
logging.getLogger("sqlglot").setLevel(logging.ERROR)


def parse_select(sql: str, dialect: str) -> exp.Query:
    if len(sql) > MAX_CHARACTERS:
        raise QueryRefused(f"The query is over {MAX_CHARACTERS:,} characters long. Shorten it.")
    if _NOT_TEXT.search(sql):
        raise QueryRefused("The query holds a character that is not text. Type it again.")
    try:
        parsed = sqlglot.parse(sql, dialect)
    except ParseError as error:
        if isinstance(error.__cause__, RecursionError):
            raise RecursionError from None
        raise QueryRefused(_syntax_error(error)) from error
    except TokenError as error:
        raise QueryRefused("The query has an unclosed quote or comment. Close it.") from error
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        # sqlglot trips over some calls that have the wrong arguments.
        raise QueryRefused("The query is not valid SQL. Check each function's arguments.") from error
    statements = [each for each in parsed if each and not isinstance(each, exp.Semicolon)]
    if len(statements) != 1:
        raise QueryRefused(f"Found {len(statements)} statements. Send exactly one SELECT.")
    tree = statements[0]
    while isinstance(tree, exp.Subquery) and tree.is_wrapper:
        tree = tree.this.pop()
    if not isinstance(tree, exp.Select | exp.SetOperation):
        raise QueryRefused("Only a SELECT can run here: the CRM is read-only. Send one SELECT.")
    return tree


def _syntax_error(error: ParseError) -> str:
    if not error.errors:
        return "The query is not valid SQL. Send one SELECT."
    first = error.errors[0]
    return (
        f"The query is not valid SQL near {first['highlight']!r} (line {first['line']}, "
        f"column {first['col']}). Correct it and send one SELECT."
    )


def bind(tree: exp.Query, parameters: Mapping[str, Parameter]) -> None:
    for placeholder in list(tree.find_all(exp.Placeholder)):
        if placeholder.name not in parameters:
            raise QueryRefused(f"{placeholder.sql()} has no value. Write the value into the query.")
        value = parameters[placeholder.name]
        if isinstance(value, str) or not isinstance(value, Sequence):
            placeholder.replace(literal(value))
        elif isinstance(test := placeholder.parent, exp.In) and placeholder.arg_key == "expressions":
            others = [each for each in test.expressions if each is not placeholder]
            test.set("expressions", [*others, *map(literal, value)])
            if not test.expressions:
                test.replace(exp.false())
        else:
            raise QueryRefused(f"{placeholder.sql()} is a list. Use it as IN ({placeholder.sql()}).")


def literal(value: Scalar) -> exp.Expr:
    """A date is written as text, which every dialect compares with its own dates."""
    if isinstance(value, date | str):
        return exp.Literal.string(_NOT_TEXT.sub("\N{REPLACEMENT CHARACTER}", str(value)))
    if isinstance(value, float) and not math.isfinite(value):
        return exp.null()
    return exp.convert(value)


def headings(tree: exp.Query, dialect: str) -> list[str | None]:
    """SQLite and MySQL name a computed column by its text, which must stay the text that was asked."""
    return [
        None
        if dialect == "postgres" or isinstance(output, exp.Alias | exp.Column | exp.Star)
        else output.sql(dialect, comments=False)[:60].strip()
        for output in tree.selects
    ]


def name_outputs(tree: exp.Query, names: list[str | None]) -> None:
    for output, name in zip(list(tree.selects), names, strict=True):
        if name:
            output.replace(named := exp.Alias(alias=exp.to_identifier(name, quoted=True)))
            named.set("this", output)


def force_limit(tree: exp.Query, most: int) -> exp.Query:
    limit = tree.args.get("limit")
    count = limit and (limit.args.get("count") or limit.args.get("expression"))
    if limit and not (count and count.is_int):
        raise QueryRefused("LIMIT takes a whole number. Write one, such as LIMIT 10.")
    if count and 0 <= count.to_py() <= most:
        return tree
    return tree.limit(literal(most), copy=False)
