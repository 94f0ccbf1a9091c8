"""The two models of a search, each local or behind an endpoint. Nothing is loaded before it is used."""

import logging
import math
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, Any, Protocol

from tenacity import Retrying, retry_if_result, stop_after_attempt, wait_chain, wait_fixed

if TYPE_CHECKING:
    from agent.core.http import Client

log = logging.getLogger(__name__)

Vector = Sequence[float]

_BATCH = 10  # the most that Alibaba's endpoint takes
_MAX_CHARACTERS = 4_000
_MAX_BYTES = 32 << 20
_RETRY_LOADING_SECONDS = 300
_MAX_UNKNOWN = 0.2
_QWEN_BASE = re.compile(r"/compatible-(mode|api)/v1$")
_OUTWAITING_LIMITS = Retrying(
    retry=retry_if_result(lambda reply: reply.status_code == 429 and "insufficient_quota" not in reply.text),
    wait=wait_chain(*map(wait_fixed, (1, 4, 15))),
    stop=stop_after_attempt(4),
    retry_error_callback=lambda last: last.outcome and last.outcome.result(),
)


class ModelDown(Exception):
    """The message names the model and the cause, and never a key or a passage."""


class Embedder(Protocol):
    @property
    def name(self) -> str: ...

    def embed(self, texts: Sequence[str], *, as_query: bool = False) -> Sequence[Vector]: ...


class Reranker(Protocol):
    @property
    def name(self) -> str: ...

    def rerank(self, query: str, texts: Sequence[str]) -> Sequence[float] | None:
        """Each text's relevance from 0 to 1. None if the model does not know the query's language."""


@dataclass(frozen=True)
class Endpoint:
    """OpenAI's `/embeddings`, the `/rerank` of Cohere, Jina and vLLM, and Qwen's `/reranks`."""

    name: str
    url: str
    key: str | None = field(default=None, repr=False)

    def embed(self, texts: Sequence[str], *, as_query: bool = False) -> Sequence[Vector]:
        vectors: list[Vector] = []
        for start in range(0, len(texts), _BATCH):
            batch = [text[:_MAX_CHARACTERS] for text in texts[start : start + _BATCH]]
            body = {"input": batch, "encoding_format": "float"}
            vectors += self._ask("embeddings", body, len(batch), _vector_in, patient=not as_query)
        return vectors

    def rerank(self, query: str, texts: Sequence[str]) -> Sequence[float]:
        body = {"query": query, "documents": [text[:_MAX_CHARACTERS] for text in texts], "top_n": len(texts)}
        scores = self._ask("rerank", body, len(texts), lambda each: _finite(each["relevance_score"]))
        are_logits = not all(0 <= score <= 1 for score in scores)
        return [(1 + math.tanh(score / 2)) / 2 for score in scores] if are_logits else scores

    def _address(self, path: str) -> str:
        """Qwen's reranker is not under the base address of its other models, and has another name."""
        url = self.url.rstrip("/")
        if path == "rerank" and _QWEN_BASE.search(url):
            return _QWEN_BASE.sub("/compatible-api/v1/reranks", url)
        return url if url.endswith((f"/{path}", f"/{path}s")) else f"{url}/{path}"

    def _ask(
        self,
        path: str,
        body: dict[str, Any],
        count: int,
        read: Callable[[Any], Any],
        *,
        patient: bool = False,
    ) -> list[Any]:
        from agent.core import http

        request = {"json": {"model": self.name, **body}, "headers": http.bearer(self.key)}
        try:
            post = _OUTWAITING_LIMITS.wraps(_client().fetch) if patient else _client().fetch
            response = post("POST", self._address(path), 60 if patient else 10, _MAX_BYTES, **request)
            if not response.is_success:
                raise ModelDown(f"{self.name}: HTTP {response.status_code}")
            reply = response.json()
            items = reply.get("data") or reply["results"]
            by_index = {each.get("index") or 0: read(each) for each in items}  # Gemini leaves out a 0
            return [by_index[index] for index in range(count)]
        except (*http.FAULTS, OverflowError, TimeoutError) as error:
            raise ModelDown(f"{self.name}: {type(error).__name__}") from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ModelDown(f"{self.name}: not the reply of a /{path} endpoint") from error


@cache
def _client() -> "Client":
    """Kept, so that a search does not wait for a new connection."""
    from agent.core.http import Client

    return Client()


def _vector_in(item: Any) -> Vector:
    return [_finite(number) for number in item["embedding"]]


def _finite(number: Any) -> float:
    if not math.isfinite(number):
        raise ValueError(number)
    return float(number)


class Local:
    """A sentence-transformers model, by its name on Hugging Face or its folder."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._lock = Lock()  # a tokenizer serves one thread at a time
        self._model: Any = None
        self._failure = ""
        self._retry_at = 0.0

    def embed(self, texts: Sequence[str], *, as_query: bool = False) -> Sequence[Vector]:
        with self._lock:
            model = self._loaded("SentenceTransformer")
            encode = model.encode_query if as_query else model.encode_document
            return list(encode(list(texts), batch_size=16, show_progress_bar=False))

    def rerank(self, query: str, texts: Sequence[str]) -> Sequence[float] | None:
        with self._lock:
            model = self._loaded("CrossEncoder")
            from torch.nn import Sigmoid

            tokens = model.tokenizer.tokenize(query)
            if tokens.count(model.tokenizer.unk_token) > _MAX_UNKNOWN * len(tokens):
                return None
            pairs = [(query, text) for text in texts]
            # One at a time, since on a processor the padding of a batch costs more than the batch saves.
            scores = model.predict(pairs, batch_size=1, activation_fn=Sigmoid(), show_progress_bar=False)
            return list(map(float, scores))

    def _loaded(self, kind: str) -> Any:
        if self._model is None and time.monotonic() >= self._retry_at:
            try:
                self._model = _load(kind, self.name).float()  # half precision is slow on most processors
            except Exception as error:  # the hub, the disk and torch each raise their own
                log.debug("%s could not be loaded", self.name, exc_info=True)
                missing = isinstance(error, ImportError)
                self._failure = (
                    "install salescoach[models]" if missing else "could not be downloaded or loaded"
                )
                self._retry_at = time.monotonic() + _RETRY_LOADING_SECONDS
        if self._model is None:
            raise ModelDown(f"{self.name}: {self._failure}")
        return self._model


def _load(kind: str, name: str) -> Any:
    import sentence_transformers
    from transformers.utils import logging as progress

    model = getattr(sentence_transformers, kind)
    try:
        progress.disable_progress_bar()
        return model(name, local_files_only=True)
    except (OSError, ValueError):
        log.warning("Downloading %s. This happens once.", name)
        progress.enable_progress_bar()
        return model(name)
