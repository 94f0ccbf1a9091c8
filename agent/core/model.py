"""Which model answers, and how much one question may cost."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class ModelSettings:
    name: str
    base_url: str = "https://api.openai.com/v1"
    api_key: str | None = field(default=None, repr=False)
    fallback: str | None = None  # another model at the same endpoint
    timeout_seconds: float = 60
    retries: int = 2
    retry_seconds: float = 1
    max_calls: int = 12
    max_tokens: int = 150_000  # read and written, over all of a question's calls
    summarise_after_tokens: int = 16_000
    options: Mapping[str, Any] = field(default_factory=dict)  # added to the body of each request
