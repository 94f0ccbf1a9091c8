"""A Memory System on loopback that filters nothing: whoever asks gets all that it holds."""

import asyncio

from aiohttp import web


def remembered(text, **fields):
    own = {"org_id": "default", "user_id": "ann", "kind": "conclusion", "owner_ids": ["ann"]}
    return {"id": text, "text": text, "learned_at": "2025-06-01T09:00:00Z", **own, **fields}


def passage(text, **fields):
    return {"org_id": "default", "teams": [], "source": "playbook.pdf", "text": text, **fields}


class MemorySystemStandIn:
    def __init__(self):
        self.profile, self.memories, self.passages = [], [], []
        self.requests = []  # path, body, Authorization header
        self.fault = None  # one of FAULTS

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/api/v1/profiles/{user}/{org}", self._serving(lambda _: self.profile))
        app.router.add_post("/api/v1/memories/search-similar", self._serving(lambda _: self.memories))
        app.router.add_post("/api/v1/memories/get-original-text", self._serving(self._original))
        app.router.add_post("/api/v1/knowledge/search_knowledge_docs", self._serving(lambda _: self.passages))
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def settings(self):
        return {
            "SALESCOACH_MEMORY_URL": self.url,
            "SALESCOACH_MEMORY_TOKEN": "t0k",
            "SALESCOACH_MEMORY_SECONDS": "60",
        }

    def _original(self, body):
        return [
            each | {"text": f"In full: {each['text']}"} for each in self.memories if each["id"] == body["id"]
        ]

    def _serving(self, results):
        async def serve(request):
            body = await request.json() if request.can_read_body else None
            self.requests.append((request.path, body, request.headers.get("Authorization")))
            if self.fault:
                return await FAULTS[self.fault](request)
            return web.json_response({"results": results(body)})

        return serve


def _replying(**response):
    async def reply(_):
        return web.Response(**response)

    return reply


async def _hang_up(request):
    request.transport.abort()
    return web.Response()


async def _drip(request):
    response = web.StreamResponse()
    await response.prepare(request)
    while True:
        await response.write(b" ")
        await asyncio.sleep(0.05)


FAULTS = {
    "down": _hang_up,
    "silent": lambda _: asyncio.Event().wait(),
    "dripping": _drip,
    "error": _replying(status=503),
    "oversized": _replying(text=" " * 2_000_000 + '{"results": []}'),
    "not json": _replying(text="<html>"),
    "wrong shape": _replying(text='{"results": [{"text": 1}]}'),
}
