"""1,000 questions while things break: python -m benchmarks.faults one|several [SEED]"""

import asyncio
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from tests.faults import fault_run
from tests.servers import postgres, redis

FAULTS = {
    "one": Counter(kill_worker=4, drop_sockets=6),
    "several": Counter(
        kill_worker=2, kill_gateway=1, pause_worker=2, restart_redis=2, restart_postgres=2, drop_sockets=1
    ),
}


def main(setup: str, seed: str = "1") -> int:
    faults = list(FAULTS[setup].elements())
    random.Random(seed).shuffle(faults)
    began = time.monotonic()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = (
            (stack.enter_context(postgres()), stack.enter_context(redis())) if setup == "several" else None
        )
        run = fault_run(folder, faults, wave=1000 // len(faults), threads=60, seed=seed, servers=servers)
        report = asyncio.run(run)
    print(report.log, file=sys.stderr)
    print(", ".join(f"{fault} {times}" for fault, times in FAULTS[setup].items()))
    print(f"{report.questions} questions in {time.monotonic() - began:.0f} s, {report.taken_over} taken over")
    print(f"{len(report.set_aside)} set aside, {len(report.wrong)} threads wrong", *report.wrong, sep="\n")
    return int(bool(report.wrong or report.set_aside))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or sys.argv[1] not in FAULTS:
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
