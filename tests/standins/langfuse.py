"""Langfuse's public API on loopback: OTLP traces, scores and prompts, as its SDK describes them."""

import asyncio
import json
import re
from base64 import b64encode

from aiohttp import web


class LangfuseStandIn:
    """`fault` is a status to answer with, "garbage", or "silence", for which it never answers."""

    def __init__(self):
        self.fault = None
        self.takes_arrays = True  # of scores, as it does from 4.59
        self.received = []  # the path and body of every request
        self.spans = []  # each with its attributes as a plain dict
        self.scores = []
        self.prompts = {}  # name -> versions, oldest first

    async def __aenter__(self):
        app = web.Application(middlewares=[self._admit])
        app.router.add_post("/api/public/otel/v1/traces", self._take_spans)
        app.router.add_post("/api/public/scores", self._take_scores)
        app.router.add_post("/api/public/v2/prompts", self._create_prompt)
        app.router.add_get("/api/public/v2/prompts/{name}", self._get_prompt)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def settings(self):
        return {
            "LANGFUSE_BASE_URL": self.url,
            "LANGFUSE_PUBLIC_KEY": "pk-test",
            "LANGFUSE_SECRET_KEY": "sk-test",
        }

    def edit(self, name, prompt, labels=("production",), config=None):
        """As a person does in the UI, where a new version keeps the config of the last."""
        versions = self.prompts.setdefault(name, [])
        for version in versions:
            version["labels"] = [each for each in version["labels"] if each not in labels]
        versions.append(
            {
                "name": name,
                "type": "text" if isinstance(prompt, str) else "chat",
                "prompt": prompt,
                "version": len(versions) + 1,
                "labels": list(labels),
                "tags": [],
                "config": config or (versions[-1]["config"] if versions else {}),
            }
        )
        return versions[-1]

    @web.middleware
    async def _admit(self, request, handler):
        body = await request.text()
        self.received.append((request.path, json.dumps(json.loads(body or "null"), ensure_ascii=False)))
        if self.fault == "silence":
            await asyncio.Event().wait()
        if self.fault == "garbage":
            return web.Response(text="<html>Sign in to the Wi-Fi</html>")
        if self.fault:
            return web.json_response({"message": "scripted fault"}, status=self.fault)
        if request.headers.get("Authorization") != f"Basic {b64encode(b'pk-test:sk-test').decode()}":
            return web.json_response({"message": "Invalid credentials"}, status=401)
        return await handler(request)

    async def _take_spans(self, request):
        assert request.headers["x-langfuse-ingestion-version"] == "4"
        for resource in (await request.json())["resourceSpans"]:
            for span in (span for scope in resource["scopeSpans"] for span in scope["spans"]):
                assert re.fullmatch("[0-9a-f]{32} [0-9a-f]{16}", f"{span['traceId']} {span['spanId']}")
                attributes = {each["key"]: next(iter(each["value"].values())) for each in span["attributes"]}
                self.spans.append(span | {"attributes": attributes})
        return web.json_response({})

    async def _take_scores(self, request):
        body = await request.json()
        if isinstance(body, dict):
            self.scores.append(body)
            return web.json_response({"id": body["id"]})
        if not self.takes_arrays:
            return web.json_response({"message": "Invalid request data"}, status=400)
        self.scores += body
        return web.json_response({"message": "Accepted"}, status=202)

    async def _create_prompt(self, request):
        body = await request.json()
        return web.json_response(self.edit(body["name"], body["prompt"], body["labels"], body["config"]))

    async def _get_prompt(self, request):
        for version in self.prompts.get(request.match_info["name"], []):
            if request.query["label"] in version["labels"]:
                return web.json_response(version)
        return web.json_response({"message": "Prompt not found"}, status=404)
