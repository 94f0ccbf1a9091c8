"""A query without its values. Known words are kept, since a search for names to remove could miss one."""

from sqlglot import Parser, Tokenizer, TokenType, tokenize
from sqlglot.errors import SqlglotError

from agent.crm.catalog import Catalog

MASKED = "[masked]"

_SQL_WORDS = frozenset([*Tokenizer.KEYWORDS, *Tokenizer.SINGLE_TOKENS, *Parser.FUNCTIONS])


def shape_of(sql: str, catalog: Catalog, dialect: str) -> str:
    """Keywords, functions and the catalog's names. A literal or an alias becomes `?`, and comments go."""
    names = {name for table, each in catalog.queryable.items() for name in (table, *each.queryable)}

    def is_known(text: str, kind: TokenType) -> bool:
        if "STRING" in kind.name:
            return False
        return text.lower() in names or (kind is not TokenType.IDENTIFIER and text.upper() in _SQL_WORDS)

    try:
        tokens = tokenize(sql, dialect)
    except SqlglotError:
        return MASKED
    words, end = [], 0
    for token in tokens:
        space = " " if end and token.start > end else ""
        words.append(space + (token.text if is_known(token.text, token.token_type) else "?"))
        end = token.end + 1
    return "".join(words)
