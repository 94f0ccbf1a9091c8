"""A scripted model behind a real OpenAI-compatible endpoint. It tests plumbing, and nothing else."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from aiohttp import web


@dataclass
class Call:
    tool: str
    arguments: dict | str  # a string is sent as it is, so that it can be malformed


@dataclass
class Fault:
    status: int = 500
    body: str = '{"error": {"message": "scripted fault"}}'
    content_type: str = "application/json"
    headers: dict | None = None


@dataclass
class Chunks:
    """A stream as some provider would send it: deltas, whole chunks (with "choices") and raw lines."""

    pieces: list
    finish_reason: str = "stop"


@dataclass
class Pause:
    seconds: float
    then: Callable = lambda: None


OUT_OF_ROOM = object()  # ends a reply as a provider does at its token limit
HANG_UP = object()  # ends the stream cleanly, as a proxy does, with the reply unfinished


def sql(statement, **arguments):
    return Call("execute_sql", {"sql": statement, **arguments})


class ModelStandIn:
    """Each request takes the next step of `script`.

    A step is text, a Call, a Fault, a function from the request to a step, or a list of text, Calls and
    Events, which is streamed in order and waits at each Event. With none left, it takes `otherwise`.
    """

    def __init__(self, tls=None):
        self._tls = tls
        self.script = []
        self.otherwise = Fault(400, '{"error": {"message": "the script has run out"}}')
        self.requests = []
        self.refusals = []
        self._ids = count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=50 << 20)
        app.router.add_post("/v1/chat/completions", self._complete)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self._tls).start()
        self.url = f"{'https' if self._tls else 'http'}://127.0.0.1:{self._runner.addresses[0][1]}/v1"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def settings(self):
        return {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": "test-key", "SALESCOACH_MODEL": "scripted"}

    def will(self, *steps):
        self.script += steps

    def saw(self, request=None):
        """All the text of one request, or of every one."""
        requests = self.requests if request is None else [self.requests[request]]
        return json.dumps([each["messages"] for each in requests], ensure_ascii=False).replace('\\"', '"')

    def tool_results(self):
        return [each["content"] for each in self.requests[-1]["messages"] if each["role"] == "tool"]

    async def _complete(self, request):
        body = await request.json()
        self.requests.append(body)
        if fault := broken_history(body["messages"]):
            self.refusals.append(fault)
            return web.json_response({"error": {"message": fault}}, status=400)
        step = self.script.pop(0) if self.script else self.otherwise
        step = step(body) if callable(step) else step
        if isinstance(step, Fault):
            return web.Response(
                status=step.status, text=step.body, content_type=step.content_type, headers=step.headers
            )
        if isinstance(step, Chunks):
            return web.Response(text="".join(_lines(step)), content_type="text/event-stream")
        pieces = step if isinstance(step, list) else [step]
        envelope = {"id": f"chatcmpl-{next(self._ids)}", "model": body["model"], "created": 0}
        if body.get("stream"):
            return await self._stream(request, envelope, pieces)
        message = {"role": "assistant", "content": "".join(each for each in pieces if isinstance(each, str))}
        if calls := [self._call(each) for each in pieces if isinstance(each, Call)]:
            message["tool_calls"] = calls
        choice = {"index": 0, "message": message, "finish_reason": _finish_reason(pieces)}
        return web.json_response({**envelope, "object": "chat.completion", "choices": [choice]})

    async def _stream(self, request, envelope, pieces):
        response = web.StreamResponse(headers={"content-type": "text/event-stream"})
        await response.prepare(request)

        async def send(delta, finish_reason=None):
            choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
            chunk = {**envelope, "object": "chat.completion.chunk", "choices": [choice]}
            await response.write(f"data: {json.dumps(chunk)}\n\n".encode())

        await send({"role": "assistant", "content": ""})
        for index, piece in enumerate(pieces):
            if isinstance(piece, asyncio.Event):
                await piece.wait()
            elif isinstance(piece, Pause):
                await asyncio.sleep(piece.seconds)
                piece.then()
            elif isinstance(piece, Call):
                await send({"tool_calls": [{"index": index, **self._call(piece)}]})
            elif isinstance(piece, Fault):
                request.transport.abort()
                return response
            elif piece is HANG_UP:
                return response
            elif piece is not OUT_OF_ROOM:
                await send({"content": piece})
        await send({}, _finish_reason(pieces))
        await response.write(b"data: [DONE]\n\n")
        return response

    def _call(self, call):
        arguments = call.arguments if isinstance(call.arguments, str) else json.dumps(call.arguments)
        function = {"name": call.tool, "arguments": arguments}
        return {"id": f"call_{next(self._ids)}", "type": "function", "function": function}


def _lines(step):
    for piece in [*step.pieces, {"choices": [{"delta": {}, "finish_reason": step.finish_reason}]}]:
        if isinstance(piece, str):
            yield f"{piece}\n\n"
        else:
            whole = "choices" in piece or "error" in piece
            yield f"data: {json.dumps(piece if whole else {'choices': [{'delta': piece}]})}\n\n"
    yield "data: [DONE]\n\n"


def _finish_reason(pieces):
    if OUT_OF_ROOM in pieces:
        return "length"
    return "tool_calls" if any(isinstance(piece, Call) for piece in pieces) else "stop"


def broken_history(messages):
    """Providers insist that each tool call is answered, straight away and once."""
    waiting = set()
    for message in [*messages, {"role": "end"}]:
        if message["role"] == "tool":
            if message["tool_call_id"] not in waiting:
                return "a tool message answers no tool call"
            waiting.remove(message["tool_call_id"])
        elif waiting:
            return "a tool call has no result"
        else:
            waiting = {call["id"] for call in message.get("tool_calls") or ()}
    return None
