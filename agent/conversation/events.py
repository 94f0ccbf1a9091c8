"""A question as the agent takes it, and what the agent gives back while it answers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from threading import Event
from typing import Any, Literal

from pydantic import with_config
from typing_extensions import TypedDict  # pydantic takes no other before Python 3.12

from agent.conversation.artifact import Artifact
from agent.conversation.proposal import Proposal
from agent.core.scope import Scope
from agent.crm.database import Result
from agent.crm.labels import Format, Labels
from agent.crm.people import Directory, Person
from agent.text.language import Language


@dataclass(frozen=True)
class Asker:
    """Who is asking, and what they may see here. It comes from the platform, never from the message."""

    person: Person
    scope: Scope  # narrowed by the room, so it can be less than the person's own
    directory: Directory
    today: date
    language: Language
    private: bool = False  # nobody else reads the answer
    team: str | None = None  # whose channel it goes to, if that is bound


@dataclass(frozen=True)
class Ran:
    sql: str
    rows: int | None  # None if it was refused


@dataclass(frozen=True)
class Step:
    """One call of the model or of a tool. Long inputs and outputs are cut."""

    kind: Literal["model", "tool"]
    name: str
    skill: str
    seconds: float
    input: str = ""
    output: str = ""
    tokens_in: int = 0
    tokens_out: int = 0
    failed: bool = False


@dataclass(frozen=True)
class Question:
    id: str  # asking under an earlier id takes the thread back to just before that question
    thread: str
    text: str
    overheard: tuple[tuple[str, str], ...] = ()  # what others posted in the thread since: who, and what
    opening: "Answer | None" = None  # what the thread began with, if the bot spoke first
    stop: Event = field(default_factory=Event)
    ran: list[Ran] = field(default_factory=list)  # filled in as queries run, whatever becomes of the answer
    at: datetime = field(default_factory=lambda: datetime.now(UTC))
    resumes: bool = False  # it is no message, but the asker's decision on what the thread was waiting for
    may_use_model: bool = True  # False once the asker's tokens for the day are spent
    steps: list[Step] = field(default_factory=list)  # filled in like `ran`
    revision: str | None = None  # differs for each edit, even for one that brings earlier words back

    @property
    def version(self) -> str:
        return f"{self.id}{self.revision or ''}"

    @property
    def tokens(self) -> int:
        return sum(step.tokens_in + step.tokens_out for step in self.steps)

    def audit(self, *results: Result) -> None:
        self.ran.extend(Ran(result.sql, len(result.rows)) for result in results)


@dataclass(frozen=True)
class Listing:
    """A result, and how to show it."""

    result: Result
    title: str = ""
    headings: dict[str, str] = field(default_factory=dict)  # by column, where they differ from its name
    formats: dict[str, Format] = field(default_factory=dict)
    shown: bool = True  # False when the text already says it all; it still counts as a source
    sql_id: str = ""  # under which the thread keeps all of its rows, if it does

    @property
    def labels(self) -> Labels:
        return Labels(self.headings, self.formats)


@dataclass(frozen=True)
class Summary:
    """One record at a glance. All of it is plain text."""

    title: str
    subtitle: str = ""
    facts: tuple[tuple[str, str], ...] = ()  # label, value


@dataclass(frozen=True)
class Citation:
    """A source other than a query. All of it is plain text."""

    kind: Literal["document", "call", "web", "memory", "script"]
    source: str  # a file's name, a call's customer and day, a page's title
    where: str = ""  # the section or page, the speaker and time, the date of publication
    quote: str = ""  # all that was read of it. Figures are checked against this
    url: str = ""
    score: float | None = None
    used: bool = True  # False if it was read and not drawn on. [1] in the text is the first that was
    ref: int = 0  # the number that the model knows it by, throughout the thread
    document: str = ""  # its digest, if it is of the organisation's own library


@dataclass(frozen=True)
class Choice:
    """Tapping it asks `question`, as if the person had typed that."""

    label: str
    question: str


@with_config(extra="allow")  # what an earlier version stored is kept
class FollowUp(TypedDict, total=False):
    """What the next question may build on."""

    request: dict[str, Any]  # the saved question and its slots, as `Request.to_json` gives them
    owners: list[str] | None  # of the Scope that the request was made in
    chart: bool  # that question is one to draw
    rows: list[list[list[str]]]  # what each row stands for, of the table that this answer was opened from
    why: bool  # a bare number asks why that row is at risk
    customer: str  # the id of the one that it is about
    orders: list[str]  # the ids of those that it showed
    memories: list[str]  # the ids of those that it numbered. Every answer about memories has it


@dataclass(frozen=True)
class Answer:
    text: str  # Markdown
    answered_by: Literal["saved question", "model", "none"]
    listings: tuple[Listing, ...] = ()
    summary: Summary | None = None
    choices: tuple[Choice, ...] = ()
    notes: tuple[str, ...] = ()  # caveats, in plain text
    follow_up: FollowUp = field(default_factory=lambda: FollowUp())
    citations: tuple[Citation, ...] = ()
    artifacts: tuple[Artifact, ...] = ()
    proposals: tuple[Proposal, ...] = ()


@dataclass(frozen=True)
class Progress:
    """The step under way, and all of the answer's text so far."""

    step: str
    text: str = ""


Report = Callable[[Progress], None]
