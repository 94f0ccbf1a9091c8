"""One address for several providers' models, which says nothing of who is behind it."""

import json

from aiohttp import web

KEY = "test-key"


class Refusal(Exception):
    def __init__(self, message, status=400, **fields):
        self.status, self.body = status, {"error": {"message": message, **fields}}


class Gateway:
    """A provider has a method for each path that it serves: `chat_completions` for /chat/completions."""

    def __init__(self, *providers):
        self.providers = providers
        self.requests, self.refusals = [], []

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/{path:.+}", self._serve)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}{self.providers[0].base}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def settings(self):
        first, *others = (each.model for each in self.providers)
        fallback = {"SALESCOACH_FALLBACK_MODEL": others[0]} if others else {}
        return {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": KEY, "SALESCOACH_MODEL": first, **fallback}

    async def _serve(self, request):
        body = await request.json() if request.content_type == "application/json" else {}
        self.requests.append(body)
        try:
            answer = self._answer(request, body)
        except Refusal as refusal:
            self.refusals.append(refusal.body)
            return web.json_response(refusal.body, status=refusal.status)
        if isinstance(answer, dict):
            return web.json_response(answer)
        events = "".join(
            f"data: {each if isinstance(each, str) else json.dumps(each)}\n\n" for each in answer
        )
        return web.Response(text=events, content_type="text/event-stream")

    def _answer(self, request, body):
        if request.headers.get("Authorization") != f"Bearer {KEY}":
            raise Refusal("Incorrect API key provided.", 401)
        provider = next((each for each in self.providers if each.model == body.get("model")), None)
        path = request.path.removeprefix(self.providers[0].base).strip("/")
        if not (serve := getattr(provider, path.replace("/", "_").replace("-", "_"), None)):
            raise Refusal("Not found", 404)
        if provider.fault and (fault := provider.fault(body)):
            raise fault
        return serve(body)
