"""Hosted models on loopback. Each refuses what its provider is known to refuse, and streams as it does.

The model behind them all is the same script: it runs a query, and then says what that gave.
"""

from tests.standins.providers.chat import Anthropic, DeepSeek, Doubao, Gemini, Kimi, Ollama, Qwen, Vllm
from tests.standins.providers.gateway import Gateway
from tests.standins.providers.responses import Azure, Gpt6, Gpt56

PROVIDERS = [Gpt56, Gpt6, Azure, Gemini, DeepSeek, Kimi, Qwen, Anthropic, Doubao, Vllm, Ollama]

__all__ = ["PROVIDERS", "Gateway"]
