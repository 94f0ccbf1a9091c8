"""OpenAI's and Azure's reasoning models, which take tools on /responses."""

from tests.standins.providers.chat import ARGUMENTS, Provider, words_for
from tests.standins.providers.gateway import Refusal

_PARAMETERS = {"model", "input", "tools", "stream", "store", "include", "reasoning", "max_output_tokens"}


class Gpt56(Provider):
    model, can_stop_reasoning = "gpt-5.6-terra", True
    too_long = "Your input exceeds the context window of this model."

    def __init__(self):
        super().__init__()
        self.stored = []  # the requests that the provider would keep
        self.secret = "sealed" * 500
        self.ending = None  # why a response is incomplete

    def check(self, body):
        effort = body.get("reasoning_effort")
        if "temperature" in body:
            raise Refusal("Unsupported value: 'temperature' does not support 0 with this model.")
        if effort == "none" and not self.can_stop_reasoning:
            raise Refusal("Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
        if body.get("tools") and effort != "none":
            raise Refusal(
                f"Function tools with reasoning_effort are not supported for {self.model} in "
                "/v1/chat/completions. To use function tools, use /v1/responses "
                "or set reasoning_effort to 'none'."
            )

    def responses(self, body):
        for name in body.keys() - _PARAMETERS:
            raise Refusal(f"Unsupported parameter: '{name}'.")
        if body.get("store") is not False:
            self.stored.append(body)
        self._check_items(body["input"])
        if self.context and sum("id" not in each for each in body["input"]) > self.context:
            return [{"type": "error", "error": {"code": "context_length_exceeded", "message": self.too_long}}]
        return list(self._events(body))

    def _check_items(self, items):
        for place, item in enumerate(items):
            if item["type"] == "reasoning" and item.get("encrypted_content") != self.secret + item["id"]:
                raise Refusal(
                    "The encrypted content could not be verified.", code="invalid_encrypted_content"
                )
            if item["type"] != "reasoning" and "id" in item and items[place - 1]["type"] != "reasoning":
                raise Refusal(f"Item '{item['id']}' was provided without its required 'reasoning' item.")
            for name in item.keys() & {"index", "reasoning_content", "extra_content", "tool_calls"}:
                raise Refusal(f"Unknown parameter: 'input[{place}].{name}'.")
        calls, results = (
            [each["call_id"] for each in items if each["type"] == kind]
            for kind in ("function_call", "function_call_output")
        )
        if calls != results:
            raise Refusal("No tool output found for function call.")

    def _events(self, body):
        number, last = next(self.numbers), body["input"][-1]
        response = {
            "id": f"resp_{number}",
            "object": "response",
            "created_at": 0,
            "model": f"{self.model}-1201",
        }
        yield {"type": "response.created", "response": response | {"status": "in_progress", "output": []}}
        reasoning = {"type": "reasoning", "id": f"rs_{number}", "summary": []}
        yield {"type": "response.output_item.added", "output_index": 0, "item": dict(reasoning)}
        if "reasoning.encrypted_content" in body.get("include", ()):
            reasoning["encrypted_content"] = self.secret + reasoning["id"]
        yield {"type": "response.output_item.done", "output_index": 0, "item": reasoning}
        calls = body.get("tools") and last["type"] != "function_call_output"
        item = yield from (_call(number) if calls else _message(number, words_for(last.get("output", ""))))
        yield {"type": "response.output_item.done", "output_index": 1, "item": item}
        usage = {"input_tokens": 900, "output_tokens": 20, "total_tokens": 920}
        ending = None if calls else self.ending
        status = "incomplete" if ending else "completed"
        response |= {"status": status, "output": [reasoning, item], "usage": usage}
        details = {"incomplete_details": {"reason": ending}} if ending else {}
        yield {"type": f"response.{status}", "response": response | details}


def _call(number):
    item = {
        "type": "function_call",
        "id": f"fc_{number}",
        "call_id": f"call_r{number}",
        "name": "execute_sql",
    }
    yield {"type": "response.output_item.added", "output_index": 1, "item": item | {"arguments": ""}}
    for piece in (ARGUMENTS[:9], ARGUMENTS[9:]):
        where = {"output_index": 1, "item_id": item["id"]}
        yield {"type": "response.function_call_arguments.delta", **where, "delta": piece}
    return item | {"arguments": ARGUMENTS, "status": "completed"}


def _message(number, words):
    item = {"type": "message", "id": f"msg_{number}", "role": "assistant", "phase": "final_answer"}
    where, text = {"output_index": 1, "content_index": 0, "item_id": item["id"]}, "".join(words)
    yield {"type": "response.output_item.added", "output_index": 1, "item": item | {"content": []}}
    yield from ({"type": "response.output_text.delta", **where, "delta": each} for each in words)
    yield {"type": "response.output_text.done", **where, "text": text}
    return item | {"content": [{"type": "output_text", "text": text, "annotations": []}]}


class Gpt6(Gpt56):
    model, can_stop_reasoning = "gpt-6-astra", False


class Azure(Gpt6):
    """The name is the deployment's, which tells nothing. Its filters send chunks of their own."""

    model, base = "sales-assistant", "/openai/v1"

    def stream(self, deltas, finish, body):
        *chunks, done = super().stream(deltas, finish, body)
        verdict = {"choices": [{"index": 0, "finish_reason": None, "content_filter_results": {}}]}
        return [{"choices": [], "prompt_filter_results": []}, *chunks, verdict, done]
