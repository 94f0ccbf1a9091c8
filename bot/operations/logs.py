"""The log of `serve`, plain or as JSON. Secrets are masked last, so it matters not who wrote them."""

import json
import logging
import re
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import quote, unquote

from agent.core.errors import InputRefused
from bot.inbox.dispatcher import event_key
from bot.settings import Settings
from bot.turn.feature import Feature

MASK = "***"
_SHORTEST = 6  # masking a shorter value would garble ordinary words, and so give it away
_URL_PASSWORD = r"(://[^\s:/@]*:)([^\s/]+)(?=@)"
_QUERY_SECRET = r"(?i)([?&][\w-]{0,30}(?:password|token|secret|key|ticket|signature)=)([^\s&'\"]+)"
# Each keeps its first group and loses the rest.
_TELLTALES = [
    re.compile(pattern)
    for pattern in (
        _URL_PASSWORD,
        _QUERY_SECRET,
        r"(sct_|xox[a-z]-|xapp-)[\w.-]+",
        r"(Bearer )[\w.~+/=-]{8,}",
        r"(\[parameters: ).*",  # SQLAlchemy's: questions and rows
        # A query of the CRM has names and addresses in its text, from the first quote on.
        r"(\[SQL: (?:(?!\]\n)[^'])*+(?='))(?s:.*?)(?=\]\n|\]\Z)",
        # PostgreSQL quotes the row that it refused, which may have lines of its own.
        r"((?:DETAIL|CONTEXT):  )(?s:.*?)(?=\n\[SQL: |\n\nThe above exception|\n\nDuring handling|\Z)",
    )
]


class MaskingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str], *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json
        self._secrets = sorted({each for each in secrets if len(each) >= _SHORTEST}, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        message, event = self._masked(record.getMessage()), event_key.get()
        trace = self._masked(self.formatException(record.exc_info)) if record.exc_info else ""
        if not self._as_json:
            source = f"{record.name} [{event}]" if event else record.name
            return f"{self.formatTime(record)} {record.levelname} {source}: {message}\n{trace}".rstrip()
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": message,
        }
        extras = {"event": event, "traceback": trace}
        return json.dumps(line | {name: value for name, value in extras.items() if value}, ensure_ascii=False)

    def _masked(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        for telltale in _TELLTALES:
            text = telltale.sub(rf"\1{MASK}", text)
        return text


def start_logging(organisations: Sequence[Settings], features: Sequence[Feature]) -> None:
    secrets = [secret for settings in organisations for secret in secrets_of(settings, features)]
    handler = logging.StreamHandler()
    handler.setFormatter(MaskingFormatter(secrets, as_json=organisations[0].log_format == "json"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in ("adapters", "agent", "bot", "scheduler"):
        logging.getLogger(package).setLevel(logging.INFO)
    # Python would print these three past the handler.
    logging.captureWarnings(True)
    crashed = logging.getLogger(__name__).critical
    sys.excepthook = lambda _, error, __: crashed("The process failed.", exc_info=error)
    threading.excepthook = lambda death: crashed("A thread failed.", exc_info=death.exc_value)


def secrets_of(settings: Settings, features: Sequence[Feature]) -> Iterator[str]:
    """Also the password of a URL by itself, since a driver may quote only that."""
    sections = (settings, *(settings.section(each.settings) for each in features if each.settings))
    hidden = (value for each in sections for name, value in each if not type(each).model_fields[name].repr)
    values = [value for value in hidden if isinstance(value, str)]
    for feature in features:
        with suppress(InputRefused):  # a faulty file is reported when its feature starts
            values += feature.secrets(settings)
    for value in values:
        yield from (value, quote(value, safe=""))
        for _, password in (*re.findall(_URL_PASSWORD, value), *re.findall(_QUERY_SECRET, value)):
            yield from (password, unquote(password))
