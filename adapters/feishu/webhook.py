"""Events over HTTP. The SDK's dispatcher accepts any age and only blocking handlers, so we check here."""

import hashlib
import hmac
import json
import logging
from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from lark_oapi import AESCipher

from adapters.chat.cache import Clock
from adapters.chat.platform import WebhookResponse
from adapters.feishu.settings import FeishuSettings

PATH = "/feishu/events"

# An event comes again after 15 s, 5 min, 1 h and 6 h, so a genuine one can be over seven hours old.
_OLDEST_SECONDS = 8 * 3600
_FURTHEST_AHEAD_SECONDS = 3600
_MOST_BYTES = 1 << 20

# Takes an event's envelope, and tells whether it may be acknowledged.
Deliver = Callable[[Mapping[str, Any]], Coroutine[Any, Any, bool]]

log = logging.getLogger(__name__)


class _Untrusted(Exception):
    pass


class EventWebhook:
    def __init__(self, settings: FeishuSettings, deliver: Deliver, clock: Clock) -> None:
        self._settings = settings
        self._deliver = deliver
        self._clock = clock

    async def __call__(self, body: bytes, headers: Mapping[str, str]) -> WebhookResponse:
        if len(body) > _MOST_BYTES:
            return WebhookResponse(413)
        try:
            envelope = self._decrypted(body)
            if envelope.get("type") == "url_verification":  # the one request that is never signed
                self._check_token(envelope["token"])
                return WebhookResponse(200, json.dumps({"challenge": envelope["challenge"]}).encode())
            self._check_signature(body, headers)
            self._check_token(envelope["header"]["token"])
            self._check_age(envelope["header"]["create_time"])
        except (_Untrusted, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            # One answer for every cause: telling bad padding from a bad token would help to decrypt.
            reason = error if isinstance(error, _Untrusted) else "it cannot be read; check FEISHU_ENCRYPT_KEY"
            log.warning("Refused a request to %s: %s.", PATH, reason)
            return WebhookResponse(401)
        return WebhookResponse(200, b"{}") if await self._deliver(envelope) else WebhookResponse(500)

    def _decrypted(self, body: bytes) -> Any:
        envelope = json.loads(body)
        if key := self._settings.encrypt_key:
            return json.loads(AESCipher(key).decrypt_str(envelope["encrypt"]))
        return envelope

    def _check_token(self, token: str) -> None:
        expected = self._settings.verification_token
        if not expected or not hmac.compare_digest(token.encode(), expected.encode()):
            raise _Untrusted("its token is not FEISHU_VERIFICATION_TOKEN")

    def _check_signature(self, body: bytes, headers: Mapping[str, str]) -> None:
        if not (key := self._settings.encrypt_key):
            return
        salt = headers.get("x-lark-request-timestamp", "") + headers.get("x-lark-request-nonce", "") + key
        expected = hashlib.sha256(salt.encode() + body).hexdigest()
        if not hmac.compare_digest(headers.get("x-lark-signature", "").encode(), expected.encode()):
            raise _Untrusted("its signature is missing or was not made with FEISHU_ENCRYPT_KEY")

    def _check_age(self, created: str) -> None:
        # Events count milliseconds and clicks microseconds. Either way, the first ten digits are seconds.
        age = self._clock() - int(str(created)[:10])
        if not -_FURTHEST_AHEAD_SECONDS <= age <= _OLDEST_SECONDS:
            raise _Untrusted(
                f"it is dated {age / 3600:.1f} hours ago; if it is new, check this machine's clock"
            )
