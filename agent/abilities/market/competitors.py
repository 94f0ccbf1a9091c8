"""What our own calls and deals say of a competitor, within the asker's Scope."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from agent.abilities.calls.search import Hits, keywords_of, search
from agent.conversation.events import Asker, Citation, Listing
from agent.crm.fields import CustomField
from agent.crm.guard import Parameter
from agent.crm.lookup import Lookup
from agent.crm.reader import Crm
from agent.text.display import as_text
from agent.text.language import sentences_beside
from agent.text.terms import squash

LATEST = 10

_HEADER = re.compile(r"competit|\brivals?\b|lost to|竞争|竞品|对手|友商", re.IGNORECASE)
_CALLS = "competitor_mentions AS m JOIN conversations AS v ON v.id = m.conversation_id"
_ABOUT = "LOWER(m.competitor) = LOWER(:competitor)"
_ANALYSED = f"v.id IN (SELECT m.conversation_id FROM competitor_mentions AS m WHERE {_ABOUT})"
_RECORD = """SELECT won, lost, still_open, 100.0 * won / NULLIF(won + lost, 0) AS win_rate,
  100.0 * all_won / NULLIF(all_closed, 0) AS overall_rate
FROM (
  SELECT COUNT(CASE WHEN contested = 1 AND status = 'won' THEN 1 END) AS won,
    COUNT(CASE WHEN contested = 1 AND status = 'lost' THEN 1 END) AS lost,
    COUNT(CASE WHEN contested = 1 AND status = 'open' THEN 1 END) AS still_open,
    COUNT(CASE WHEN status = 'won' THEN 1 END) AS all_won,
    COUNT(CASE WHEN status IN ('won', 'lost') THEN 1 END) AS all_closed
  FROM (SELECT o.status, CASE WHEN {contested} THEN 1 ELSE 0 END AS contested FROM opportunities AS o) AS d
) AS counts"""
_LOSSES = """SELECT o.loss_reason, COUNT(*) AS lost FROM opportunities AS o
WHERE o.status = 'lost' AND o.loss_reason IS NOT NULL AND {contested}
GROUP BY o.loss_reason ORDER BY lost DESC, o.loss_reason LIMIT {count}"""
sentences = sentences_beside(__file__)


@dataclass(frozen=True)
class Competitors:
    crm: Crm
    asker: Asker

    @cached_property
    def lookup(self) -> Lookup:
        """It holds the queries that searched the calls' words."""
        return Lookup(self.crm, self.asker.scope, self.asker.today)

    @cached_property
    def field(self) -> CustomField | None:
        """The company's own field in which a deal names its competitors."""
        fields = self.crm.fields("opportunities") if self._has_calls else ()
        named = (each for each in fields if each.type == "text" and _HEADER.search(each.label))
        return min(named, key=lambda each: len(each.label), default=None)

    def entries_for(self, name: str) -> list[str]:
        """The values of that field that name them, alone or in a list."""
        return [entry for entry, names in self._entries.items() if squash(name) in map(squash, names)]

    @cached_property
    def _entries(self) -> dict[str, list[str]]:
        if not self.field:
            return {}
        sql = f"SELECT DISTINCT {self.field.quoted} FROM opportunities"
        entries = self.crm.values(sql, self.asker.scope, self.asker.today)
        return {
            entry: [each.strip() for each in re.split("[;；,，、]", entry)] + [entry] for entry in entries
        }

    def not_kept(self) -> str:
        """Says so if an earlier release dropped the deals' column of competitors."""
        headers = self.crm.left_out(self.asker.scope.org).get("opportunities", ())
        column = min(filter(_HEADER.search, headers), key=len, default=None)
        return sentences(self.asker.language)("column_not_kept", column=as_text(column)) if column else ""

    @property
    def are_recorded(self) -> bool:
        return self._has_calls and self.crm.catalog.has(
            "competitor_mentions", "competitor", "conversation_id"
        )

    @property
    def can_be_heard(self) -> bool:
        return self._has_calls and self.crm.catalog.has("transcripts", "conversation_id", "text")

    @property
    def _has_calls(self) -> bool:
        return self.crm.catalog.has("conversations", "id", "started_at")

    def names(self) -> list[str]:
        """Those that an analysis has found, the most mentioned first."""
        sql = "SELECT competitor FROM competitor_mentions GROUP BY competitor ORDER BY COUNT(*) DESC"
        return self.crm.values(sql, self.asker.scope, self.asker.today) if self.are_recorded else []

    def find(self, typed: str) -> str | None:
        """Case, spaces and punctuation aside, it is the whole name: a near miss may be another company."""
        known = chain(self.names(), *self._entries.values())
        return next((name for name in known if squash(name) == squash(typed)), None)

    def heard(self, name: str) -> Hits:
        """Where transcripts and notes have the name, analysed or not.

        Once one spells it with a capital, "look closely" is no mention of Closely.
        """
        if not self.can_be_heard:
            return Hits([])
        found = search(self.lookup, keywords_of(name))
        spellings = {hit: spellings_of(name, hit.line.text) for hit in found.hits}
        as_a_name = [hit for hit in found.hits if not all(map(str.islower, spellings[hit]))]
        return replace(found, hits=as_a_name or [hit for hit in found.hits if spellings[hit]])

    def transcripts(self) -> int:
        """How many there were to search."""
        sql = "SELECT COUNT(DISTINCT conversation_id) AS transcripts FROM transcripts"
        return int(self.lookup.rows(sql)[0]["transcripts"]) if self.can_be_heard else 0

    def evidence(self, name: str, heard: Hits) -> dict[str, Listing]:
        """Those of `calls`, `record`, `mentions` and `losses` that this CRM has the columns for."""
        has = self.crm.catalog.has
        ways = [_ANALYSED] * self.are_recorded + ["CAST(v.id AS TEXT) IN (:heard)"] * bool(heard.hits)
        calls = f"conversations AS v WHERE {' OR '.join(ways) or '1 = 0'}"
        # A deal counts once, however often they came up in it.
        contested = f"o.id IN (SELECT v.opportunity_id FROM {calls})"
        if self.field and self.entries_for(name):
            contested = f"o.{self.field.quoted} IN (:entries)"
        queries = {"calls": f"SELECT COUNT(*) AS calls FROM {calls}"}
        if has("conversations", "opportunity_id") and has("opportunities", "id", "status"):
            queries["record"] = _RECORD.format(contested=contested)
        if self.are_recorded:
            queries["mentions"] = self._mentions()
        if "record" in queries and has("opportunities", "loss_reason"):
            queries["losses"] = _LOSSES.format(contested=contested, count=LATEST)
        ids = sorted({hit.call.id for hit in heard.hits})
        return {key: self._listing(key, sql, name, ids) for key, sql in queries.items()}

    def _mentions(self) -> str:
        has = self.crm.catalog.has
        named = has("conversations", "customer_id") and has("customers", "id", "name")
        said = (f"m.{column}" for column in ("topic", "quote") if has("competitor_mentions", column))
        columns = ", ".join(["v.started_at", *(["c.name AS customer"] if named else []), *said])
        customers = " LEFT JOIN customers AS c ON c.id = v.customer_id" if named else ""
        latest = f"ORDER BY v.started_at DESC LIMIT {LATEST}"
        return f"SELECT {columns} FROM {_CALLS}{customers} WHERE {_ABOUT} {latest}"

    def _listing(self, key: str, sql: str, name: str, heard: list[str]) -> Listing:
        say = sentences(self.asker.language)
        given: dict[str, Parameter] = {"competitor": name, "heard": heard, "entries": self.entries_for(name)}
        result = self.crm.read(sql, self.asker.scope, self.asker.today, given)
        return Listing(
            result,
            say(f"titles.{key}", name=name[:60]),
            {column: say(f"columns.{column}") for column in result.columns},
            {"win_rate": "percent", "overall_rate": "percent"},
            shown=key != "calls" and any(map(any, (row[:3] for row in result.rows))),
        )


def spellings_of(name: str, text: str) -> list[str]:
    """As the text writes it, wherever it stands as whole words."""
    return re.findall(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", text, re.IGNORECASE)


def is_named_in(name: str, passage: Citation) -> bool:
    """A search also finds passages that only share a word, or a character, with the name."""
    return squash(name) in squash(f"{passage.source} {passage.where} {passage.quote}")
