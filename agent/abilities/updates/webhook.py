"""The company's webhook. It is signed as standardwebhooks.com describes, so its libraries can check it."""

import base64
import hmac
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from agent.abilities.updates.crm_writes import CrmWriter
from agent.abilities.updates.destination import Body, Call, Destination, Event, Post, Sent
from agent.abilities.updates.local_changes import LocalChanges
from agent.abilities.updates.proposals import Proposals
from agent.conversation.proposal import LINKS, Change, Proposal, Receipt, Values
from agent.crm.importing.store import open_store
from agent.crm.people import Directory, Person

SECONDS = 10
RETRY_MINUTES = (1, 2, 5, 15, 30, 60, 120, 240, 480, 480)
_WORTH_ANOTHER_TRY = (408, 425, 429)


@dataclass(frozen=True)
class Webhook:
    url: str = field(repr=False)
    secret: bytes = field(repr=False)

    def post(self, key: str, body: dict[str, Any], now: datetime) -> tuple[Receipt, str]:
        """The outcome and its reason. The receiver's words are not passed on: they may name any record."""
        from agent.core import http

        content, sent_at = json.dumps(body, ensure_ascii=False).encode(), str(int(now.timestamp()))
        signature = hmac.digest(self.secret, f"{key}.{sent_at}.".encode() + content, "sha256")
        headers = {
            "content-type": "application/json",
            "idempotency-key": key,
            "webhook-id": key,
            "webhook-timestamp": sent_at,
            "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
        }
        request: dict[str, Any] = {"content": content, "headers": headers, "timeout": SECONDS}
        try:
            with http.Client() as client, client.stream("POST", self.url, **request) as response:
                status = response.status_code
        except http.FAULTS as error:
            return "pending", type(error).__name__
        if status >= 500 or status in _WORTH_ANOTHER_TRY:
            return "pending", f"HTTP {status}"
        return "accepted" if 200 <= status < 300 else "refused", f"HTTP {status}"


@dataclass(frozen=True)
class WebhookDestination(Destination):
    """A proposal is one call."""

    webhook: Webhook
    proposals: Proposals
    built_in: CrmWriter
    clock: Callable[[], datetime]

    name = "webhook"
    targets = ("imported", "outside")
    pauses = RETRY_MINUTES

    def bodies(
        self, proposal: Proposal, event: Event, person: Person, directory: Directory, waiting: Sequence[Body]
    ) -> list[Body]:
        changes = proposal.changes if event == "apply" else proposal.changes[::-1]
        body = {
            "type": f"update.{event}",
            "id": proposal.id,
            "org": self.proposals.org,
            "at": self.clock().isoformat(),
            "by": {"id": person.id, "name": person.name, "email": person.email},
            "currency": proposal.currency,
            "changes": [self._described(proposal, change, event, directory) for change in changes],
        }
        return [body]

    @contextmanager
    def opened(self, seconds: float) -> Iterator[Post | None]:
        yield self._post

    def _post(self, call: Call) -> Sent:
        receipt, detail = self.webhook.post(f"{call.proposal_id}-{call.event}", call.body, self.clock())
        if receipt == "pending" and call.attempts >= len(RETRY_MINUTES):
            receipt = "unconfirmed"
        stored = self.proposals.get(call.proposal_id)  # its thread may have been erased
        if stored and receipt == "accepted" and stored.proposal.target == "imported":
            self._hand_over(stored.proposal, call.event)
        return Sent(receipt, detail)

    def _hand_over(self, proposal: Proposal, event: Event) -> None:
        with self.built_in.writing() as store:
            for change in proposal.changes:
                LocalChanges(store).hand_over(change.key, change.new if event == "apply" else change.old)

    def _described(
        self, proposal: Proposal, change: Change, event: Event, directory: Directory
    ) -> dict[str, Any]:
        old, new = change.old if change.before else None, change.new
        action = "update" if change.before else "create" if event == "apply" else "delete"
        described: dict[str, Any] = {"action": action, "table": change.kind}
        described["record"] = self._reference(proposal, change.kind, change.id)
        described["old"], described["new"] = (old, new) if event == "apply" else (new, old)
        described["links"] = {
            column: self._reference(proposal, kind, str(new[column]))
            for column, kind in LINKS.items()
            if column in new
        }
        if owner := directory.get(str(new.get("owner_id"))):
            described["owner"] = {"name": owner.name, "email": owner.email}
        return described | ({"reason": change.reason} if change.reason else {})

    def _reference(self, proposal: Proposal, kind: str, record_id: str) -> Values:
        with open_store(self.built_in.engine, self.built_in.org) as store:
            crm_id = store.source_id(kind, record_id)
        return {"id": record_id, "crm_id": crm_id, "name": proposal.name(kind, record_id)}
