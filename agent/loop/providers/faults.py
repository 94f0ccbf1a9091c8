"""What a failed call to a model means."""

import re

import openai
from langchain_core.exceptions import ContextOverflowError

_TOO_LONG = re.compile(
    r"context.(length|size|window|limit)|maximum model length"  # OpenAI, DeepSeek, vLLM
    r"|range of input length|model token limit"  # Qwen, Kimi
    r"|prompt is too long|exceed max message tokens|input token count",  # Anthropic, Doubao, Gemini
    re.IGNORECASE,
)
_NO_CREDIT = re.compile(r"insufficient_quota|exceeded_current_quota")  # OpenAI's and Kimi's 429
# An HTTP parser quotes the line that it refused, which may be a gateway's cookie.
_QUOTED_BYTES = re.compile(r":\s+(bytearray\()?b['\"].*", re.DOTALL)


def status_of(error: Exception) -> int | None:
    """None for an error inside a stream, as for a failed connection."""
    return error.status_code if isinstance(error, openai.APIStatusError) else None


def words_of(error: Exception) -> str:
    return f"{error} {getattr(error, 'body', '')}"


def is_too_long(error: Exception) -> bool:
    return status_of(error) in (None, 400, 413, 422) and bool(_TOO_LONG.search(words_of(error)))


def is_out_of_credit(error: Exception) -> bool:
    return status_of(error) == 402 or bool(_NO_CREDIT.search(words_of(error)))


def may_pass(error: Exception) -> bool:
    """Whether the same request is worth sending again."""
    if isinstance(error, ContextOverflowError) or is_out_of_credit(error):
        return False
    status = status_of(error)
    return status is None or status in (408, 409, 429) or status >= 500


def what_failed(error: Exception) -> str:
    if is_out_of_credit(error):
        return "the account is out of credit, or over its spending limit"
    if isinstance(error, openai.APIConnectionError) and (cause := _cause_of(error)):
        return f"the connection failed: {_QUOTED_BYTES.sub('', cause)}"
    return f"{type(error).__name__}: {error}"


def _cause_of(error: BaseException | None) -> str:
    """The SDK says only "Connection error", and LangChain wraps that in its own."""
    while isinstance(error, openai.APIConnectionError):
        error = error.__cause__
    return str(error or "")
