"""Calls, and meetings that are still to come, as an asker may see them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from agent.abilities.calls.transcript import Line
from agent.conversation.events import Citation
from agent.crm.guard import Parameter
from agent.crm.lookup import Lookup
from agent.text.display import cell_text
from agent.text.language import Sentences, sentences_beside

RECENT_CALLS = 20  # among which one with the customer's own words is looked for

sentences = sentences_beside(__file__)


@dataclass(frozen=True)
class Call:
    id: str
    started_at: str
    owner_id: str | None
    customer: str | None
    minutes: int | None
    summary: str | None
    kind: str = "call"  # or "meeting", or "visit"

    @property
    def day(self) -> str:
        return self.started_at[:10]

    def title(self, say: Sentences) -> str:
        return say(
            f"kinds.{self.kind}.{'with' if self.customer else 'title'}", customer=self.customer, day=self.day
        )

    def noun(self, say: Sentences) -> str:
        return say(f"kinds.{self.kind}.noun")

    def citation(self, line: Line, say: Sentences) -> Citation:
        return Citation("call", self.title(say), line.where, line.text)


@dataclass(frozen=True)
class Among:
    """Which calls. `until` is the last day."""

    id: str | None = None
    customer_id: str | None = None
    owner_id: str | None = None
    since: date | None = None
    until: date | None = None


EVERY = Among()


def latest_calls(
    lookup: Lookup, among: Among = EVERY, *, limit: int, where: str = "", **parameters: Parameter
) -> list[Call]:
    """`where` is a further condition on `conversations`. Calls dated after today are left out."""
    lookup.need("conversations", "id", "started_at")
    conditions = ["conversations.started_at < :before"]
    parameters["before"] = min(among.until or lookup.today, lookup.today) + timedelta(1)
    for column in ("id", "customer_id", "owner_id"):
        if value := getattr(among, column):
            lookup.need("conversations", column)
            conditions.append(f"CAST(conversations.{column} AS TEXT) = :{column}")
            parameters[column] = value
    if among.since:
        conditions.append("conversations.started_at >= :since")
        parameters["since"] = among.since
    if where:
        conditions.append(f"({where})")
    columns = lookup.columns(
        "conversations", "id", "started_at", "owner_id", "duration_minutes", "summary", "channel"
    )
    rows = lookup.rows(
        f"SELECT {columns}, {lookup.with_customer('conversations')} WHERE {' AND '.join(conditions)} "
        f"ORDER BY conversations.started_at DESC, conversations.id DESC LIMIT {limit}",
        **parameters,
    )
    return [
        Call(
            str(row["id"]),
            str(row["started_at"]),
            None if row["owner_id"] is None else str(row["owner_id"]),
            row["customer"],
            row["duration_minutes"],
            row["summary"],
            row["channel"] if row["channel"] in ("meeting", "visit") else "call",
        )
        for row in rows
    ]


def latest_transcribed(lookup: Lookup, among: Among, *, limit: int) -> list[Call]:
    """However many calls were only logged since."""
    has_lines = lookup.has("transcripts", "conversation_id", "text")
    return latest_calls(lookup, among, limit=limit, where=with_line("text IS NOT NULL")) if has_lines else []


def with_line(saying: str) -> str:
    return f"conversations.id IN (SELECT conversation_id FROM transcripts WHERE {saying})"


def lines_of(
    lookup: Lookup, calls: Sequence[Call], saying: str = "", **parameters: Parameter
) -> dict[str, list[Line]]:
    """By call, in the order in which they were said."""
    lookup.need("transcripts", "conversation_id", "text")
    order = [each for each in ("position", "offset_seconds", "id") if lookup.has("transcripts", each)]
    columns = lookup.columns("transcripts", "conversation_id", "offset_seconds", "speaker", "side", "text")
    lines: dict[str, list[Line]] = defaultdict(list)
    for row in lookup.rows(
        f"SELECT {columns} FROM transcripts WHERE conversation_id IN (:calls) "
        f"AND {saying or 'text IS NOT NULL'} ORDER BY {', '.join(order or ['conversation_id'])}",
        calls=[call.id for call in calls],
        **parameters,
    ):
        seconds = int(row["offset_seconds"]) if isinstance(row["offset_seconds"], int | float) else None
        speaker = None if row["speaker"] is None else str(row["speaker"])
        lines[str(row["conversation_id"])].append(Line(str(row["text"]), speaker, seconds, row["side"]))
    return lines


def customers_part(lookup: Lookup, customer_id: str, call_id: str = "") -> tuple[str, list[Line]]:
    """The day of the latest call that they spoke on, and its lines from their first words to their last.

    Before and after, we may have been talking among ourselves.
    """
    has_calls = lookup.has("conversations", "id", "started_at", "customer_id")
    if has_calls and lookup.has("transcripts", "conversation_id", "side", "text"):
        for call in latest_calls(lookup, Among(call_id or None, customer_id), limit=RECENT_CALLS):
            lines = lines_of(lookup, [call])[call.id]
            if theirs := [place for place, line in enumerate(lines) if line.side == "customer"]:
                return call.day, lines[theirs[0] : theirs[-1] + 1]
    return "", []


def noted(lookup: Lookup, table: str, calls: Sequence[Call], *columns: str) -> list[dict[str, Any]]:
    """Rows of the calls' analysis, in the order of the calls. It needs the first two of the columns."""
    if not (calls and lookup.has(table, "conversation_id", *columns[:2])):
        return []
    ids = [call.id for call in calls]
    rows = lookup.rows(
        f"SELECT {lookup.columns(table, 'conversation_id', *columns, 'quote')} FROM {table} "
        f"WHERE conversation_id IN (:calls) AND {columns[0]} IS NOT NULL"
        + (" ORDER BY id" if lookup.has(table, "id") else ""),
        calls=ids,
    )
    return sorted(rows, key=lambda row: ids.index(str(row["conversation_id"])))


@dataclass(frozen=True)
class Meeting:
    when: str  # the day, and the time if the CRM has one
    customer_id: str
    summary: str | None


def coming_meetings(lookup: Lookup, limit: int, **having: str) -> list[Meeting]:
    """Those with a customer, the soonest first. `having` gives columns their values."""
    if not lookup.has("planned_meetings", "starts_at", "customer_id", *having):
        return []
    columns, coming = "starts_at customer_id summary", "starts_at >= :today AND customer_id IS NOT NULL"
    rows = lookup.select("planned_meetings", columns, "starts_at, customer_id", limit, coming, **having)
    return [
        Meeting(cell_text("", row["starts_at"]), str(row["customer_id"]), row.get("summary")) for row in rows
    ]
