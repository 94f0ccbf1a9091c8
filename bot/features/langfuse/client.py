"""The calls that are made to Langfuse.

They go through the SDK's API client. Its `Langfuse` class reads the environment, keeps one instance for
the whole process, and holds up exit until it has flushed.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import quote

from langfuse import __version__
from langfuse.api import (
    AsyncLangfuseAPI,
    CreateScoreBatchResults,
    CreateScoreRequest,
    CreateTextPromptRequest,
    NotFoundError,
    OtelAttribute,
    OtelAttributeValue,
    OtelResource,
    OtelResourceSpan,
    OtelScope,
    OtelScopeSpan,
    OtelSpan,
    ScoreDataType,
)
from langfuse.api.core import ApiError, RequestOptions
from langfuse.api.core.jsonable_encoder import jsonable_encoder

from agent.core import http
from agent.core.json_endpoint import ServiceFailed
from bot.features.langfuse.settings import LangfuseSettings
from bot.features.langfuse.traces import Span

LABEL = "production"
SECONDS = 10

_ONCE: RequestOptions = {"max_retries": 0}  # whoever calls comes round again


class Rejected(ServiceFailed):
    """Langfuse is up, and will not take this."""


@dataclass(frozen=True)
class Published:
    text: str  # empty for a chat prompt, which has no one text
    config: Any


class Client:
    """Every call may raise ServiceFailed."""

    def __init__(self, settings: LangfuseSettings) -> None:
        self._http = http.AsyncClient(timeout=SECONDS)
        self._url = (settings.langfuse_base_url or "").rstrip("/")
        self._keys = (settings.langfuse_public_key or "", settings.langfuse_secret_key or "")
        self._api = AsyncLangfuseAPI(
            base_url=self._url,
            username=settings.langfuse_public_key,
            password=settings.langfuse_secret_key,
            x_langfuse_sdk_name="python",
            x_langfuse_sdk_version=__version__,
            x_langfuse_public_key=settings.langfuse_public_key,
            headers={"x-langfuse-ingestion-version": "4"},
            httpx_client=self._http,  # type: ignore[arg-type]  # it names httpx, whose interface httpx2 keeps
        )

    async def aclose(self) -> None:
        await self._http.aclose()

    async def send_spans(self, spans: Sequence[Span]) -> None:
        ours = OtelResourceSpan(
            resource=OtelResource(attributes=[_attribute("service.name", "salescoach")]),
            scope_spans=[OtelScopeSpan(scope=OtelScope(name="salescoach"), spans=list(map(_span, spans)))],
        )
        with _failing_plainly():
            await self._api.opentelemetry.export_traces(resource_spans=[ours], request_options=_ONCE)

    async def send_thumb(self, trace_id: str, value: int, at: datetime) -> None:
        """With the same `at`, it replaces the trace's earlier one."""
        score = CreateScoreRequest(
            id=f"thumbs-{trace_id}",
            trace_id=trace_id,
            name="thumbs",
            value=value,
            data_type=ScoreDataType("BOOLEAN"),
            timestamp=at,
        )
        try:
            with _failing_plainly():
                receipt = await self._api.scores.create(request=[score], request_options=_ONCE)
        except Rejected:
            await self._send_alone(score)
        else:
            if isinstance(receipt, CreateScoreBatchResults) and receipt.rejected:
                raise Rejected("it rejected the score")

    async def _send_alone(self, score: CreateScoreRequest) -> None:
        """Langfuse before 4.59 takes one score and refuses an array, which is all that the SDK sends."""
        with _failing_plainly():
            body = jsonable_encoder(score.dict(exclude_none=True))
            response = await self._http.post(f"{self._url}/api/public/scores", json=body, auth=self._keys)
            if not response.is_success:
                raise ApiError(status_code=response.status_code)

    async def prompt(self, name: str) -> Published | None:
        with _failing_plainly():
            try:
                found = await self._api.prompts.get(quote(name, safe=""), label=LABEL, request_options=_ONCE)
            except NotFoundError:
                return None
        return Published(found.prompt if isinstance(found.prompt, str) else "", found.config)

    async def publish(self, name: str, text: str, config: dict[str, str]) -> None:
        version = CreateTextPromptRequest(name=name, prompt=text, config=config, labels=[LABEL])
        with _failing_plainly():
            await self._api.prompts.create(request=version, request_options=_ONCE)


@contextmanager
def _failing_plainly() -> Iterator[None]:
    """The SDK's own messages quote headers and bodies, which are not for a log."""
    try:
        yield
    except ApiError as error:
        failure = Rejected if error.status_code in (400, 413) else ServiceFailed
        raise failure(f"it answered with status {error.status_code}") from None
    except http.FAULTS as error:
        raise ServiceFailed(f"it could not be reached ({type(error).__name__})") from None
    except (ValueError, OverflowError):
        raise ServiceFailed("its answer was not Langfuse's") from None


def _span(span: Span) -> OtelSpan:
    return OtelSpan(
        trace_id=span.trace_id,
        span_id=span.id,
        parent_span_id=span.parent_id or "",  # which is how OTLP says that there is none
        name=span.name,
        kind=1,
        start_time_unix_nano=str(int(span.start * 1e9)),
        end_time_unix_nano=str(int((span.start + span.seconds) * 1e9)),
        attributes=[_attribute(key, value) for key, value in span.attributes.items() if value],
    )


def _attribute(key: str, value: str | bool) -> OtelAttribute:
    if isinstance(value, bool):
        return OtelAttribute(key=key, value=OtelAttributeValue(bool_value=value))
    return OtelAttribute(
        key=key, value=OtelAttributeValue(string_value=value.encode(errors="replace").decode())
    )
