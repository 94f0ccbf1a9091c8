"""`./run` with the real uv and pip, and an index on loopback that has nothing."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import RawTestServer


async def test_uv_asks_the_index_that_pip_is_given_and_pip_takes_over_when_uv_fails(tmp_path):
    clone = tmp_path / "a clone"
    clone.mkdir()
    shutil.copy(Path(__file__).parents[1] / "run", clone)
    (clone / "constraints.txt").write_text("made-up==1\n")
    (clone / "pyproject.toml").write_text('[build-system]\nrequires = ["made-up"]\n')
    asked = []

    async def index(request):
        asked.append((request.headers["User-Agent"].partition("/")[0], request.path))
        return web.Response(status=404)

    async with RawTestServer(index) as server:
        environment = {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            "HOME": str(tmp_path),
            "UV_NO_CONFIG": "1",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PIP_INDEX_URL": str(server.make_url("/simple")),
        }
        run = await asyncio.create_subprocess_exec(clone / "run", "demo", env=environment)
        assert await run.wait() != 0
    assert list(dict.fromkeys(asked)) == [("uv", "/simple/made-up/"), ("pip", "/simple/made-up/")]
    assert not (clone / ".venv/installed").exists()
