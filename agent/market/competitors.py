"""What our own calls and deals say of a competitor, within the asker's Scope."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from agent.crm.reader import Crm
from agent.events import Asker, Citation, Listing
from agent.language import Language, Sentences

LATEST = 10

_CALLS = "competitor_mentions AS m JOIN conversations AS v ON v.id = m.conversation_id"
_ABOUT = "LOWER(m.competitor) = LOWER(:competitor)"
# A deal counts once, however often they came up in it.
_CONTESTED = f"o.id IN (SELECT v.opportunity_id FROM {_CALLS} WHERE {_ABOUT})"
_RECORD = f"""SELECT won, lost, still_open, 100.0 * won / NULLIF(won + lost, 0) AS win_rate,
  100.0 * all_won / NULLIF(all_closed, 0) AS overall_rate
FROM (
  SELECT COUNT(CASE WHEN contested = 1 AND status = 'won' THEN 1 END) AS won,
    COUNT(CASE WHEN contested = 1 AND status = 'lost' THEN 1 END) AS lost,
    COUNT(CASE WHEN contested = 1 AND status = 'open' THEN 1 END) AS still_open,
    COUNT(CASE WHEN status = 'won' THEN 1 END) AS all_won,
    COUNT(CASE WHEN status IN ('won', 'lost') THEN 1 END) AS all_closed
  FROM (SELECT o.status, CASE WHEN {_CONTESTED} THEN 1 ELSE 0 END AS contested FROM opportunities AS o) AS d
) AS counts"""
_LOSSES = f"""SELECT o.loss_reason, COUNT(*) AS lost FROM opportunities AS o
WHERE o.status = 'lost' AND o.loss_reason IS NOT NULL AND {_CONTESTED}
GROUP BY o.loss_reason ORDER BY lost DESC, o.loss_reason LIMIT {LATEST}"""


def sentences(language: Language) -> Sentences:
    return Sentences(Path(__file__).parent, language)


@dataclass(frozen=True)
class Competitors:
    crm: Crm
    asker: Asker

    @property
    def are_recorded(self) -> bool:
        has = self.crm.catalog.has
        return has("competitor_mentions", "competitor", "conversation_id") and has(
            "conversations", "id", "started_at"
        )

    def names(self) -> list[str]:
        """The most mentioned first."""
        sql = "SELECT competitor FROM competitor_mentions GROUP BY competitor ORDER BY COUNT(*) DESC"
        return [str(name) for (name,) in self.crm.read(sql, self.asker.scope, self.asker.today).rows if name]

    def find(self, typed: str) -> str | None:
        """Case, spaces and punctuation aside, it is the whole name: a near miss may be another company."""
        return next((name for name in self.names() if _squeezed(name) == _squeezed(typed)), None)

    def evidence(self, name: str) -> dict[str, Listing]:
        """Those of `calls`, `record`, `mentions` and `losses` that this CRM has the columns for."""
        has = self.crm.catalog.has
        queries = {"calls": f"SELECT COUNT(DISTINCT v.id) AS calls FROM {_CALLS} WHERE {_ABOUT}"}
        if has("conversations", "opportunity_id") and has("opportunities", "id", "status"):
            queries["record"] = _RECORD
        queries["mentions"] = self._mentions()
        if "record" in queries and has("opportunities", "loss_reason"):
            queries["losses"] = _LOSSES
        return {key: self._listing(key, sql, name) for key, sql in queries.items()}

    def _mentions(self) -> str:
        has = self.crm.catalog.has
        named = has("conversations", "customer_id") and has("customers", "id", "name")
        said = (f"m.{column}" for column in ("topic", "quote") if has("competitor_mentions", column))
        columns = ", ".join(["v.started_at", *(["c.name AS customer"] if named else []), *said])
        customers = " LEFT JOIN customers AS c ON c.id = v.customer_id" if named else ""
        latest = f"ORDER BY v.started_at DESC LIMIT {LATEST}"
        return f"SELECT {columns} FROM {_CALLS}{customers} WHERE {_ABOUT} {latest}"

    def _listing(self, key: str, sql: str, name: str) -> Listing:
        say = sentences(self.asker.language)
        result = self.crm.read(sql, self.asker.scope, self.asker.today, {"competitor": name})
        return Listing(
            result,
            say(f"titles.{key}", name=name[:60]),
            {column: say(f"columns.{column}") for column in result.columns},
            {"win_rate": "percent", "overall_rate": "percent"},
            shown=key != "calls",
        )


def is_named_in(name: str, passage: Citation) -> bool:
    """A search also finds passages that only share a word, or a character, with the name."""
    return _squeezed(name) in _squeezed(f"{passage.source} {passage.where} {passage.quote}")


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold()) or name
