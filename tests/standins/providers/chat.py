"""The providers that speak chat completions."""

import json
import re
from itertools import count

from tests.standins.model import broken_history
from tests.standins.providers.gateway import Refusal

ARGUMENTS = json.dumps({"sql": "SELECT SUM(amount) AS total FROM opportunities WHERE status = 'open'"})
THOUGHT = "They want the open total."
USAGE = {"prompt_tokens": 900, "completion_tokens": 20, "total_tokens": 920}


def words_for(result):
    """In pieces. With no tools, the script just acknowledges."""
    return ["It is ", "$14,400."] if "14400" in result else ["Noted", "."]


class Provider:
    """What OpenAI's own chat completions insist on."""

    base = "/v1"
    thinks_in = None
    fields = frozenset({"role", "content", "name", "tool_calls", "tool_call_id"})
    too_long = "This model's maximum context length is 128000 tokens."

    def __init__(self):
        self.fault = None  # from a request to a Refusal, or to None
        self.context = None  # in messages
        self.numbers = count()

    def chat_completions(self, body):
        messages = body["messages"]
        if fault := broken_history(messages):
            raise Refusal(fault)
        for name in body.keys() & {"include", "input"}:
            raise Refusal(f"Unrecognized request argument supplied: {name}")
        if self.context and len(messages) > self.context:
            raise Refusal(self.too_long)
        for message in messages:
            self._check_message(message)
        self.check(body)
        thoughts = [{self.thinks_in: each} for each in (THOUGHT[:9], THOUGHT[9:])] if self.thinks_in else []
        if body.get("tools") and messages[-1]["role"] != "tool":
            return self.stream([*thoughts, *self.call()], "tool_calls", body)
        words = words_for(str(messages[-1]["content"]))
        return self.stream([*thoughts, *({"content": each} for each in words)], "stop", body)

    def check(self, body):
        pass

    def call_id(self):
        return f"call_{next(self.numbers)}"

    def call(self):
        opening = {"id": self.call_id(), "type": "function", "function": {"name": "execute_sql"}}
        rest = ({"function": {"arguments": each}} for each in (ARGUMENTS[:9], ARGUMENTS[9:]))
        return [{"tool_calls": [{"index": 0, **each}]} for each in (opening, *rest)]

    def stream(self, deltas, finish, body):
        choices = [{"delta": each} for each in ({"role": "assistant"}, *deltas)]
        choices.append({"delta": {}, "finish_reason": finish})
        chunks = [{"id": "chatcmpl-1", "model": f"{self.model}-1201", "choices": [each]} for each in choices]
        if (body.get("stream_options") or {}).get("include_usage"):
            chunks.append({"choices": [], "usage": USAGE})
        return [*chunks, "[DONE]"]

    def _check_message(self, message):
        for name in message.keys() - self.fields - {self.thinks_in}:
            raise Refusal(f"messages: property '{name}' is unsupported")
        if message["role"] == "assistant" and isinstance(message["content"], list):
            raise Refusal("messages: an assistant's content must be a string")
        for call in message.get("tool_calls", ()):
            self.check_call(call)

    def check_call(self, call):
        for name in call.keys() - {"id", "type", "function"}:
            raise Refusal(f"tool_calls: property '{name}' is unsupported")
        if not re.fullmatch(r"[\w-]{1,40}", call["id"]):
            raise Refusal("tool_calls.id: String should match pattern '^[a-zA-Z0-9_-]+$'")


def replies_in(body):
    return [each for each in body["messages"] if each["role"] == "assistant"]


class Gemini(Provider):
    model, base = "gemini-3-pro", "/v1beta/openai"
    too_long = "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)."

    def __init__(self):
        super().__init__()
        self.signatures = {}

    def check_call(self, call):
        pass

    def check(self, body):
        """Only the calls since the last question must be signed."""
        asked = max(place for place, each in enumerate(body["messages"]) if each["role"] == "user")
        for place, message in enumerate(body["messages"]):
            for call in message.get("tool_calls", [])[:1]:
                signature = call.get("extra_content", {}).get("google", {}).get("thought_signature")
                if not signature and place > asked:
                    raise Refusal("Function call is missing a thought_signature in functionCall parts.")
                if signature and signature != self.signatures.get(
                    call["id"], "skip_thought_signature_validator"
                ):
                    raise Refusal("Corrupted thought signature.")

    def call(self):
        """Whole, and with no index."""
        call_id = self.call_id()
        self.signatures[call_id] = f"signed-{call_id}"
        extra = {"google": {"thought_signature": self.signatures[call_id]}}
        function = {"name": "execute_sql", "arguments": ARGUMENTS}
        return [{"tool_calls": [{"id": call_id, "function": function, "extra_content": extra}]}]

    def stream(self, deltas, finish, body):
        """Every chunk has the usage so far."""
        *chunks, _, done = super().stream(deltas, "stop", body)
        return [*(each | {"usage": USAGE} for each in chunks), done]

    def embeddings(self, body):
        return {
            "data": [
                {"embedding": [len(text), 1.0]} | ({"index": place} if place else {})
                for place, text in enumerate(body["input"])
            ]
        }


class DeepSeek(Provider):
    model, base, thinks_in = "deepseek-v4-pro", "", "reasoning_content"

    def check(self, body):
        if body.get("tools") and any("reasoning_content" not in each for each in replies_in(body)):
            raise Refusal("The `reasoning_content` in the thinking mode must be passed back to the API.")


class Kimi(Provider):
    model, thinks_in = "kimi-k2.6", "reasoning_content"
    too_long = "Invalid request: Your request exceeded model token limit: 262144"

    def call_id(self):
        return f"functions.execute_sql:{next(self.numbers)}"

    def check_call(self, call):
        pass

    def check(self, body):
        if body.get("temperature", 1) != 1:
            raise Refusal("invalid temperature: only 1 is allowed for this model")
        if any("tool_calls" in each and not each.get("reasoning_content") for each in replies_in(body)):
            raise Refusal(
                "thinking is enabled but reasoning_content is missing in assistant tool call message"
            )


class Qwen(Provider):
    model, base, thinks_in = "qwen3-max", "/compatible-mode/v1", "reasoning_content"
    too_long = "InternalError.Algo.InvalidParameter: Range of input length should be [1, 30720]"

    def check(self, body):
        if not body.get("stream"):
            raise Refusal("This model only support stream mode, please enable the stream parameter.")
        parts = (
            part for each in body["messages"] if isinstance(each["content"], list) for part in each["content"]
        )
        if any(
            not each["input_audio"]["data"].startswith("data:") for each in parts if "input_audio" in each
        ):
            raise Refusal("The provided URL does not appear to be valid.")

    def call(self):
        """Later fragments have an empty id."""
        return [{"tool_calls": [{"id": ""} | each["tool_calls"][0]]} for each in super().call()]

    def compatible_api_v1_reranks(self, body):
        scores = [float(body["query"] in text) for text in body["documents"]]
        return {"results": [{"index": place, "relevance_score": each} for place, each in enumerate(scores)]}


class Anthropic(Provider):
    model = "claude-sonnet-5-5"
    too_long = "prompt is too long: 210000 tokens > 200000 maximum"


class Doubao(Provider):
    model, base, thinks_in = "doubao-seed-2-0-pro", "/api/v3", "reasoning_content"
    too_long = "Total tokens of image and text exceed max message tokens."


class Vllm(Provider):
    model, thinks_in = "Qwen/Qwen3-32B", "reasoning"


class Ollama(Provider):
    """It refuses no prompt for its length: it reads what fits."""

    model, thinks_in, too_long = "qwen3:14b", "reasoning", None
    context_tokens = 32_768

    def call(self):
        function = {"name": "execute_sql", "arguments": ARGUMENTS}
        return [{"tool_calls": [{"index": 0, "id": self.call_id(), "function": function}]}]

    def stream(self, deltas, finish, body):
        *chunks, _, done = super().stream(deltas, finish, body)
        read = min(len(json.dumps(body["messages"]).split()), self.context_tokens)
        chunks.append({"choices": [], "usage": {"prompt_tokens": read, "completion_tokens": 20}})
        return [*(each | {"system_fingerprint": "fp_ollama"} for each in chunks), done]
