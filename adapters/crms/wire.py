"""Requests to a CRM: counted, repeated where that is safe, and failing in ways that a person can act on."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

if TYPE_CHECKING:
    import httpx2

ATTEMPTS = 5
LONGEST_WAIT = 30  # seconds. A longer one is left to the next sync


class CrmError(Exception):
    """The message names the cause and the next step, and never a credential."""


class Denied(CrmError):
    """Wrong or expired credentials, or a missing permission. Trying again will not help."""


class Unreachable(CrmError):
    """It may pass. Whether a write that ends so was made is not known."""


class Throttled(Unreachable):
    """The CRM did nothing, and wants a pause."""

    def __init__(self, message: str, seconds: float | None = None) -> None:
        super().__init__(message)
        self.seconds = seconds


class AllowanceSpent(CrmError):
    """The day's requests are used up."""


class SchemaChanged(CrmError):
    """A field or a stage is not as `fields` gave it. The caller asks for that again."""


class Rejected(CrmError):
    """The CRM's own rules refuse a write. The message is in its words."""

    def __init__(self, message: str, fields: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.fields = fields  # the keys of those that it blames


@dataclass(frozen=True)
class Allowance:
    """Requests a day, which the company's other integrations share."""

    limit: int
    used: int


@dataclass
class Wire:
    send: Callable[..., httpx2.Response]  # takes a method, a URL and httpx's options. The bot's own client
    sleep: Callable[[float], None] = time.sleep
    requests: int = 0
    allowance: Allowance | None = None  # as the CRM last told its adapter

    def request(
        self, method: str, url: str, check: Callable[[httpx2.Response], None], *, safe: bool, **options: Any
    ) -> httpx2.Response:
        """`check` raises the error that a reply stands for. Unless `safe`, only Throttled is tried again."""

        def is_passing(error: BaseException) -> bool:
            if isinstance(error, Throttled):
                return (error.seconds or 0) <= LONGEST_WAIT
            return safe and isinstance(error, Unreachable)

        retry = retry_if_exception(is_passing)
        retrying = Retrying(self.sleep, stop_after_attempt(ATTEMPTS), _pause, retry, reraise=True)
        return retrying(self._once, method, url, check, options)

    def _once(
        self, method: str, url: str, check: Callable[[httpx2.Response], None], options: dict[str, Any]
    ) -> httpx2.Response:
        import httpx2  # which a question would otherwise wait for

        self.requests += 1
        try:
            response = self.send(method, url, **options)
        except (httpx2.HTTPError, TimeoutError, OverflowError) as error:
            raise Unreachable(
                f"{httpx2.URL(url).host} gave no whole answer ({type(error).__name__}). "
                "Check its address and the network, or set HTTPS_PROXY."
            ) from None
        check(response)
        return response


def _pause(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    asked = error.seconds if isinstance(error, Throttled) else None
    return 2.0 ** (state.attempt_number - 1) if asked is None else asked
