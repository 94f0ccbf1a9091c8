"""Drawing, in a process of its own: the renderer is a JavaScript engine that cannot be interrupted."""

import atexit
import base64
import json
import subprocess
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock, Timer
from typing import Any, Literal

from agent.core.errors import InputRefused

Picture = Literal["png", "svg"]

MAX_SECONDS = 30.0


class NotDrawn(InputRefused):
    pass


class ChartProcess:
    """Starts its process for the first chart, keeps it for the next, and replaces one that has failed."""

    def __init__(self, seconds: float = MAX_SECONDS) -> None:
        self.seconds = seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = Lock()
        # The model's chart is drawn to check it, and again a moment later to send it.
        self._drawn = lru_cache(maxsize=32)(self._draw)

    def draw(self, spec: dict[str, Any], kind: Picture = "png") -> bytes:
        return self._drawn(json.dumps([kind, spec]))

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:
                pass  # closes its pipes and waits for it

    def _draw(self, request: str) -> bytes:
        with self._lock:
            line = self._exchange(request)
            if not line.endswith(b"\n"):
                self.close()
                raise NotDrawn(f"The renderer stopped, or took over {self.seconds:g} s. Try a simpler chart.")
        answer = json.loads(line)
        if "error" in answer:
            reason = " ".join(answer["error"].split("\n    at ")[0].split())
            raise NotDrawn(f"This cannot be drawn. {reason[:400]}")
        return base64.b64decode(answer["picture"])

    def _exchange(self, request: str) -> bytes:
        if self._process is None or self._process.poll() is not None:
            self.close()
            self._process = subprocess.Popen(
                [sys.executable, "-P", Path(__file__).with_name("renderer.py")],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the bot, which may still have answers to finish
            )
        process = self._process
        assert process.stdin and process.stdout
        deadline = Timer(self.seconds, process.kill)
        deadline.start()
        try:
            process.stdin.write(request.encode() + b"\n")
            process.stdin.flush()
            return process.stdout.readline()
        except BrokenPipeError:
            return b""
        finally:
            deadline.cancel()


CHART_PROCESS = ChartProcess()  # one for the process, however many organisations it serves
atexit.register(CHART_PROCESS.close)
