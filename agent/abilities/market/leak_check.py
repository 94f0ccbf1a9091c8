"""The check on whatever the model would send to an outside service."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING
from urllib.parse import unquote

from sqlalchemy import select

from agent.abilities.market.names import Mentions, words_of
from agent.conversation.events import Citation
from agent.core.errors import InputRefused
from agent.core.rows import fetch
from agent.core.tables import results
from agent.loop.figures.mentions import Figure, read_figures
from agent.text.language import HAN
from agent.text.numerals import in_digits
from agent.text.quotes import others_words

if TYPE_CHECKING:
    from agent.loop.state import TurnContext

MAX_CHARACTERS = 4_000
SMALLEST_AMOUNT = 100  # below it, a bare number is a count or a version

_EMAIL = re.compile(r"[\w.+-](?:@|\s*[(\[]at[)\]]\s*)[\w-]+\.\w")
_DIGITS_IN_GROUPS = re.compile(r"\d(?:[ ().\-–]{0,2}\d)+")
_DATE_OR_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?:[-.][01]?\d(?:[-.][0-3]?\d)?)?(?!\d)")
_NUMBER = re.compile(r"\d{1,3}(?:[ .,_']\d{3})+(?!\d)|\d+")
_TWO_CAPITALS = re.compile(r"(?=\b([A-Z][a-z]+) ([A-Z][a-z]+)\b)")
_PART_OF_A_NAME = re.compile(
    r"(?<![A-Za-z])(?!USD|CNY|RMB|EUR|GBP)[A-Z][A-Za-z]+ \d{1,5}\b(?![.,]\d|[%万元])"
)


def check_outgoing(value: object, turn: "TurnContext") -> None:
    """Refuses text, or JSON values, with a person's details or a figure that the thread has read. Blocks."""
    text = " | ".join(_texts(value))
    if len(text) > MAX_CHARACTERS:
        raise InputRefused(f"Nothing was sent: that is over {MAX_CHARACTERS:,} characters. Shorten it.")
    for citation in _citations(turn):  # a link that the web gave us is no secret
        text = text.replace(citation.url, " ") if citation.kind == "web" and citation.url else text
    text = _plain(text)
    both_ways = f"{text} | {in_digits(text)}"
    if found := _contact_detail(both_ways) or _figure(both_ways, turn) or _person(text, turn):
        raise InputRefused(
            f"Nothing was sent: it holds {found}, which must stay inside the company. "
            "Try again with only public names and topics."
        )


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        value = list(value.items())
    if isinstance(value, list | tuple):
        for each in value:
            yield from _texts(each)
    else:
        yield str(value)


def _plain(text: str) -> str:
    """Without URL escapes, full-width forms, accents and invisible characters."""
    letters = unicodedata.normalize("NFKD", unquote(text))
    return "".join(each for each in letters if unicodedata.category(each) not in ("Cf", "Mn"))


def _contact_detail(text: str) -> str | None:
    if _EMAIL.search(text):
        return "an email address"
    for run in _DIGITS_IN_GROUPS.findall(text):
        digits, undated = (sum(map(str.isdigit, each)) for each in (run, _DATE_OR_YEAR.sub("", run)))
        if undated >= 7 or (undated == 6 and digits >= 10):  # the last four may look like a year
            return "what may be a phone number"
    return None


def _figure(text: str, turn: "TurnContext") -> str | None:
    figures = [each for each in read_figures(text) if _is_telling(each)]
    # Digits count too where prose would have no figure, as in a link or a code.
    for digits in _NUMBER.findall(_DATE_OR_YEAR.sub("|", text)):
        if (value := float(re.sub(r"\D", "", digits))) >= SMALLEST_AMOUNT:
            figures.append(Figure(digits, 0, value, 0.5, "amount", ""))
    read = set(_numbers_read(turn)) if figures else set()
    leaked = next((each for each in figures if any(map(each.matches, read))), None)
    return f"the figure {leaked.text}" if leaked else None


def _is_telling(figure: Figure) -> bool:
    return figure.value >= SMALLEST_AMOUNT or figure.kind == "percent" or not figure.text[0].isdigit()


def _numbers_read(turn: "TurnContext") -> Iterator[float]:
    """Every cell and column total of the thread's results, and the figures in what else it has read."""
    thread = turn.thread
    stored = fetch(thread.engine, select(results.c.result).filter_by(org=thread.org, thread=thread.id))
    tables = [result["rows"] for (result,) in stored if result]
    listings = (*turn.listings.values(), *(shown for each in turn.earlier for shown in each.answer.listings))
    questions = (turn.question.text, *(each.question for each in turn.earlier))
    texts = {
        *(each.quote for each in _citations(turn) if each.kind != "web"),
        *(words.replace("\\n", "\n") for each in questions for words in others_words(each)),
        *_texts([turn.question.overheard, turn.background]),
    }
    for rows in (*tables, *(each.result.rows for each in listings)):
        for column in zip(*rows, strict=True):
            numbers = [cell for cell in column if isinstance(cell, int | float)]
            yield from (*numbers, sum(numbers), *(100 * each for each in numbers if 0 < each < 1))
            texts.update(cell for cell in column if isinstance(cell, str))
    for text in texts:  # "Dynamics 365" and "ISO 27001" are names
        figures = read_figures(in_digits(_PART_OF_A_NAME.sub("", text)))
        yield from (each.value for each in figures if _is_telling(each))


def _person(text: str, turn: "TurnContext") -> str | None:
    mentions = Mentions(text, _company_words(text, turn))
    found = next(filter(None, (mentions.of(_plain(name)) for name in _private_names(turn))), None)
    return f"the name {found}" if found else None


def _company_words(text: str, turn: "TurnContext") -> Iterator[str]:
    """The first word of each company that we sell to, and of a name that the asker typed: Morgan Stanley."""
    has, asker = turn.crm.catalog.has, turn.asker
    if has("customers", "name"):
        companies = " WHERE COALESCE(kind, '') <> 'b2c'" if has("customers", "kind") else ""
        for name in turn.crm.values(
            f"SELECT DISTINCT name FROM customers{companies}", asker.scope, asker.today
        ):
            words = words_of(_plain(name))
            yield from ["".join(words[:2])] if words and HAN.match(words[0]) else words[:1]
    for first, second in _TWO_CAPITALS.findall(_plain(turn.question.text)):
        if text.count(first) == text.count(f"{first} {second}") > 0:
            yield first


def _private_names(turn: "TurnContext") -> Iterator[str]:
    """Contacts and consumers in Scope. Refusing a name from outside it would tell that we know them."""
    has, asker = turn.crm.catalog.has, turn.asker
    if has("contacts", "name"):
        yield from turn.crm.values("SELECT DISTINCT name FROM contacts", asker.scope, asker.today)
    if has("customers", "name", "kind"):
        consumers = "SELECT DISTINCT name FROM customers WHERE kind = 'b2c'"
        yield from turn.crm.values(consumers, asker.scope, asker.today)


def _citations(turn: "TurnContext") -> Iterable[Citation]:
    return (*turn.citations, *(cited for each in turn.earlier for cited in each.answer.citations))
