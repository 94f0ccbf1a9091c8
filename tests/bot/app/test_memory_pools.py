import os
import platform
import re
import subprocess
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parents[3] / "run"
EIGHT_THREADS = """
import ctypes, threading

together = threading.Barrier(9)
for _ in range(8):
    threading.Thread(target=lambda: (bytes(5000), together.wait())).start()
together.wait()
ctypes.CDLL(None).malloc_stats()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has arenas")
@pytest.mark.parametrize(("variables", "arenas"), [({}, 2), ({"MALLOC_ARENA_MAX": "5"}, 5)])
def test_threads_share_two_pools_of_memory_unless_the_operator_chose_a_number(monkeypatch, variables, arenas):
    monkeypatch.delenv("MALLOC_ARENA_MAX", raising=False)
    [setting] = re.findall(r"^export MALLOC_ARENA_MAX=.*", RUN.read_text(), re.MULTILINE)
    command = ["sh", "-c", f'{setting}\nexec "$@"', "run", sys.executable, "-c", EIGHT_THREADS]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=True)
    assert done.stderr.count("Arena ") == arenas
