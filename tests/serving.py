"""`salescoach serve` as a real process."""

import asyncio
import re
from contextlib import asynccontextmanager


@asynccontextmanager
async def serving(command_line, *chats, arguments=(), **variables):
    """Gives the process, with `url` and its `log` so far, once every stand-in can reach it."""
    for chat in chats:
        variables |= chat.settings()
    process = await asyncio.create_subprocess_exec(
        *(command_line.program, "serve", "--port", "0", *arguments),
        cwd=command_line.folder,
        env=command_line.environment | variables,
        stderr=asyncio.subprocess.PIPE,
    )
    process.log = ""

    async def read_log():
        while line := await process.stderr.readline():
            process.log += line.decode()

    reading = asyncio.create_task(read_log())
    try:
        while not (address := re.search(r"Serving .* on (\S+)\n", process.log)):
            assert not reading.done(), process.log
            await asyncio.sleep(0.05)
        process.url = f"http://{address[1]}"
        for chat in chats:
            chat.bot_url = process.url
            await chat.connected()
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()
        await reading
