"""Seeded edits on both sides of each CRM's stand-in, through kills and faults. A broken promise stops it.

python -m benchmarks.write_back [SEEDS [STEPS [CRM...]]]
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.syncing import CRMS
from tests.two_sided import TwoSidedRun
from tests.writing_back import Desk


def main(seeds="10", steps="300", *crms):
    for crm in crms or CRMS:
        tally = Counter()
        for seed in range(int(seeds)):
            with TemporaryDirectory() as folder, Desk(crm, Path(folder)) as desk:
                try:
                    tally += TwoSidedRun(desk, seed).run(int(steps))
                except AssertionError as error:
                    error.add_note(f"{crm}, seed {seed}")
                    raise
        print(f"{crm}: {', '.join(f'{name} {count:,}' for name, count in sorted(tally.items()))}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
