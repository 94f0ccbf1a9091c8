"""Search providers and speech and vision endpoints on loopback, answering in each one's own form."""

import asyncio

from aiohttp import web

KEY = "outside-key"
SILENT = object()  # as a fault: no answer at all


class OutsideStandIn:
    """`pages` are (title, url, text, datetime or None). `words` are what is heard or read, in turn."""

    def __init__(self):
        self.pages, self.words, self.requests = [], [], []
        self.fault = None  # SILENT, or the arguments of a web.Response

    async def __aenter__(self):
        app = web.Application(client_max_size=50 << 20)
        app.router.add_post("/{path:.+}", self._serve)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def search_settings(self, provider="tavily"):
        key = {} if provider == "searxng" else {"SALESCOACH_WEB_SEARCH_KEY": KEY}
        return {
            "SALESCOACH_WEB_SEARCH": provider,
            "SALESCOACH_WEB_SEARCH_URL": f"{self.url}/{provider}",
            **key,
        }

    def media_settings(self):
        values = {"MODEL": "scripted", "URL": f"{self.url}/v1", "KEY": KEY}
        return {f"SALESCOACH_{kind}_{name}": values[name] for kind in ("SPEECH", "VISION") for name in values}

    async def _serve(self, request):
        path = request.match_info["path"]
        body = (
            await request.json() if request.content_type == "application/json" else dict(await request.post())
        )
        if upload := body.get("file"):
            with upload.file as file:
                body["file"] = (upload.filename, file.read())
        self.requests.append(body)
        if self.fault is SILENT:
            await asyncio.Event().wait()
        if self.fault:
            return web.Response(**self.fault)
        if path == "searxng/search" and body.get("format") != "json":
            return web.Response(text="<html></html>", content_type="text/html")
        if path != "searxng/search" and request.headers.get("Authorization") != f"Bearer {KEY}":
            return web.Response(status=401)
        return web.json_response(self._answer(path))

    def _answer(self, path):
        def pages(title, text, day, spelling):
            return [
                {title: name, "url": url, text: words, day: when and when.strftime(spelling)}
                for name, url, words, when in self.pages
            ]

        match path:
            case "tavily/search":
                return {"results": pages("title", "content", "published_date", "%a, %d %b %Y 00:00:00 GMT")}
            case "bocha/v1/web-search":
                found = pages("name", "summary", "datePublished", "%Y-%m-%dT00:00:00+08:00")
                return {"code": 200, "data": {"webPages": {"webSearchUrl": "", "value": found}}}
            case "searxng/search":
                return {"results": pages("title", "content", "publishedDate", "%Y-%m-%dT00:00:00")}
            case "v1/audio/transcriptions":
                return {"text": self.words.pop(0)}
            case "v1/chat/completions":
                return {"choices": [{"message": {"role": "assistant", "content": self.words.pop(0)}}]}
        raise web.HTTPNotFound
