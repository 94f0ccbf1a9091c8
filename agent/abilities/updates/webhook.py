"""The company's webhook. It is signed as standardwebhooks.com describes, so its libraries can check it."""

import base64
import hmac
import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from agent.conversation.proposal import Receipt

SECONDS = 10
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
