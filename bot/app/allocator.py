"""What a process that serves for weeks asks of its allocator and its interpreter."""

import ctypes
import gc
import os
import platform
import sys

_M_ARENA_MAX = -8  # from glibc's malloc.h
_ARENAS = 2


def share_memory_between_threads() -> None:
    """Call it before threads start. glibc would keep up to eight pools a core, each at its own peak."""
    if platform.libc_ver()[0] == "glibc" and "MALLOC_ARENA_MAX" not in os.environ:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, _ARENAS)


def tune_the_interpreter() -> None:
    """Call it once everything is loaded."""
    gc.freeze()  # a full collection over the SDKs' modules would stall a turn for 150 ms
    gc.set_threshold(700, 10, 400)  # one over 200 turns under way stalls them too, and finds little
    sys.setswitchinterval(0.002)  # or each read and write waits 5 ms for a busy thread
