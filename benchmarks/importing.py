"""How long a million deals take to import, and in how much memory.

    python -m benchmarks.importing [--rows 1000000] [--no-ids] [--xlsx]

The deals are made up. They are imported into an empty CRM, then again with one in ten changed.
"""

import argparse
import csv
import random
import resource
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, date, datetime, timedelta
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from agent.crm import schema
from agent.crm.importing import import_files
from bot.state.engines import sqlite_engine

HEADER = ["Deal ID", "Owner", "Product", "Account", "Stage", "Created date", "Close date", "Amount"]
STAGES = ("Prospecting", "Negotiation", "Closed Won", "Closed Lost")


def deals(count: int, *, changed: bool) -> Iterator[list[str]]:
    chance = random.Random(1)
    yield HEADER
    for number in range(count):
        opened = date(2022, 1, 1) + timedelta(days=chance.randrange(1400))
        closes = opened + timedelta(days=chance.randrange(120))
        amount = chance.uniform(100, 90_000) + (500 if changed and number % 10 == 0 else 0)
        yield [
            f"D{chance.getrandbits(60):015X}",
            f"Rep {chance.randrange(500)}",
            f"Product {chance.randrange(40)}",
            f"Customer {chance.randrange(50_000)}",
            chance.choice(STAGES),
            f"{opened:%m/%d/%Y}",
            f"{closes:%m/%d/%Y}",
            f"${amount:,.2f}",
        ]


def write(path: Path, rows: Iterator[list[str]]) -> None:
    if path.suffix == ".xlsx":
        from openpyxl import Workbook

        workbook = Workbook(write_only=True)
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
        workbook.save(path)
    else:
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)


def measure(export: Path) -> str:
    engine = sqlite_engine(export.with_name("crm.db"))
    schema.metadata.create_all(engine)
    started, started_cpu = time.perf_counter(), time.process_time()
    [sheet] = import_files(engine, "benchmark", [export], now=datetime.now(UTC)).sheets
    seconds, cpu = time.perf_counter() - started, time.process_time() - started_cpu
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    outcome = f"{sheet.added:,} new, {sheet.updated:,} updated"
    return f"{outcome}: {seconds:.1f} s ({cpu:.1f} s of CPU), {megabytes:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--no-ids", action="store_true", help="leave out the id column")
    parser.add_argument("--xlsx", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        export = Path(folder, "deals.xlsx" if options.xlsx else "deals.csv")
        for name, changed in (("first import", False), ("second import", True)):
            write(export, (row[options.no_ids :] for row in deals(options.rows, changed=changed)))
            with ProcessPoolExecutor(1, get_context("spawn")) as process:  # so that the peak is this import's
                print(f"{name}: {process.submit(measure, export).result()}", flush=True)


if __name__ == "__main__":
    main()
