"""One process at a time writes to an organisation's CRM, however slow a request is.

It is a lock and no lease: it never runs out under a living process, and a dead one's is free at once.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from filelock import FileLock, Timeout
from sqlalchemy import Engine, func, select

from agent.core.digests import digest
from bot.state.engines import file_of

_POLL_SECONDS = 0.1


@contextmanager
def sole_sender(state: Engine, org: str, seconds: float) -> Iterator[bool]:
    """False if another has been sending for all of `seconds`."""
    with ExitStack() as stack:
        if file := file_of(state):
            try:
                stack.enter_context(FileLock(file.with_name(f"sending-{digest(org)}.lock"), timeout=seconds))
                is_ours = True
            except Timeout:
                is_ours = False
        else:
            connection = stack.enter_context(state.begin())
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            taken = select(func.pg_try_advisory_xact_lock(func.hashtext(f"salescoach sending {org}")))
            until = time.monotonic() + seconds
            while not (is_ours := bool(connection.scalar(taken))) and time.monotonic() < until:
                time.sleep(_POLL_SECONDS)
        yield is_ours
