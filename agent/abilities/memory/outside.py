"""An outside Memory System. Only its paths are known: the bodies are ours (docs/operate/services.md).

It is told who asks and where, and is not trusted to act on that. A missing field never opens anything.
"""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar
from urllib.parse import quote

from pydantic import AwareDatetime, BaseModel, ValidationError

from agent.abilities.memory import sentences
from agent.abilities.memory.memory import MAX_TEXT, Kind, Memory, clip
from agent.abilities.memory.recall import MAX_ORIGINAL, Unreachable
from agent.conversation.documents import Found, may_read
from agent.conversation.events import Asker, Citation
from agent.core import http
from agent.core.scope import Scope

log = logging.getLogger(__name__)

MAX_BYTES = 1_000_000
_SPARE = 4  # times as many are asked for, since some may have to be left out

_T = TypeVar("_T", bound=BaseModel)


class _Remembered(BaseModel):
    id: str
    org_id: str
    user_id: str
    kind: Kind
    text: str
    learned_at: AwareDatetime
    room: str | None = None
    owner_ids: frozenset[str] | None = None
    records: dict[str, list[str]] = {}

    def as_memory(self, most: int = MAX_TEXT) -> Memory:
        scope, text = Scope(self.org_id, self.owner_ids), clip(self.text, most)
        return Memory(
            self.id[:200], self.user_id, self.kind, text, self.learned_at, self.room, scope, self.records
        )


class _Passage(BaseModel):
    org_id: str
    teams: list[str]
    source: str
    text: str
    where: str = ""
    score: float | None = None


class _Results(BaseModel, Generic[_T]):
    results: list[_T]


@dataclass(frozen=True)
class MemorySystem:
    """Memories come back unchecked, for `Recall` to check as it does our own. Documents are checked here."""

    url: str = field(repr=False)
    token: str | None = field(repr=False)
    seconds: float

    def profile(self, org: str, person_id: str) -> list[Memory]:
        path = f"profiles/{_segment(person_id)}/{_segment(org)}"
        return [each.as_memory() for each in self._call(path, None, _Results[_Remembered]).results]

    def similar(self, query: str, asker: Asker, room: str | None, limit: int) -> list[Memory]:
        body = {**_reader(asker), "room": room, "query": query, "limit": limit * _SPARE}
        found = self._call("memories/search-similar", body, _Results[_Remembered])
        return [each.as_memory() for each in found.results]

    def original(self, memory_id: str, asker: Asker, room: str | None) -> list[Memory]:
        body = {**_reader(asker), "room": room, "id": memory_id}
        found = self._call("memories/get-original-text", body, _Results[_Remembered])
        return [each.as_memory(MAX_ORIGINAL) for each in found.results]

    def search(self, query: str, asker: Asker, limit: int = 3) -> Found:
        teams = [team for team in asker.directory.teams() if may_read(asker, [team])]
        body = {**_reader(asker), "teams": teams, "query": query, "limit": limit * _SPARE}
        try:
            found = self._call("knowledge/search_knowledge_docs", body, _Results[_Passage]).results
        except Unreachable:
            return Found(notes=(sentences(asker.language)("lacked.documents"),))
        hits = [
            Citation(
                "document", clip(each.source), clip(each.where), each.text[:MAX_ORIGINAL], score=each.score
            )
            for each in found
            if each.org_id == asker.scope.org and may_read(asker, each.teams)
        ]
        return Found(tuple(hits[:limit]))

    def _call(self, path: str, body: Mapping[str, object] | None, shape: type[_T]) -> _T:
        method, url = "GET" if body is None else "POST", f"{self.url.rstrip('/')}/api/v1/{path}"
        headers = http.bearer(self.token)
        try:
            with http.Client() as client:
                reply = client.fetch(method, url, self.seconds, MAX_BYTES, json=body, headers=headers)
            if reply.status_code == 200:
                return shape.model_validate_json(reply.content)
            cause = f"it replied with HTTP {reply.status_code}"
        except ValidationError as error:
            fault = error.errors()[0]
            cause = f"its reply does not fit ({'.'.join(map(str, fault['loc'])) or 'body'}: {fault['msg']})"
        except (*http.FAULTS, UnicodeError) as error:
            cause = f"it gave no reply ({type(error).__name__})"
        except OverflowError:
            cause = f"its reply is over {MAX_BYTES:,} bytes"
        except TimeoutError:
            cause = f"its reply took over {self.seconds:g} seconds"
        log.warning("The Memory System was left out: %s.", cause)
        raise Unreachable(cause)


def _reader(asker: Asker) -> dict[str, object]:
    return {"org_id": asker.scope.org, "user_id": asker.person.id, "owner_ids": asker.scope.listed}


def _segment(value: str) -> str:
    """Dots too, or an id of ".." would climb the path."""
    return quote(value, safe="").replace(".", "%2E")
