"""The chat model, at any endpoint that speaks OpenAI's chat completions."""

from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from agent.model import ModelSettings


def chat_model(settings: ModelSettings, name: str) -> ChatOpenAI:
    return ChatOpenAI(
        model=name,
        base_url=settings.base_url,
        api_key=SecretStr(settings.api_key or "none"),  # local servers take no key, but the SDK wants one
        temperature=0,
        timeout=settings.timeout_seconds,
        stream_chunk_timeout=settings.timeout_seconds,  # keep-alive lines would hold off the other
        require_finish_signal=True,  # or a stream that was cut would pass for a whole answer
        stream_usage=True,
        max_retries=0,  # the middleware retries
        use_responses_api=False,  # compatible endpoints have only chat completions
    )
