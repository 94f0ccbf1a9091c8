"""What a first load costs beside fetching its pages alone, and what a sync with no changes costs.

    python -m benchmarks.sync [--crm NAME] [--deals 100000] [--fields 50] [--latency SECONDS]

Each CRM is its stand-in, in a process of its own. "Fetching" is the connector's own pull with the pages
thrown away. `--latency` is added to every request. Without it, a reply takes only as long as the stand-in
needs to make it.
"""

import argparse
import gc
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

NAMES = ("salesforce", "hubspot", "feishu-base")


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float
    requests: int
    objects: int

    def __str__(self) -> str:
        time = f"{self.seconds:.2f} s ({self.cpu:.2f} s of CPU)"
        return f"{time}, {self.megabytes:.0f} MB, {self.requests:,} requests for {self.objects} objects"


def stand_in(name: str, deals: int, fields: int, pipe) -> None:
    from tests.syncing import CRMS

    with CRMS[name]() as crm:
        crm.fill(deals, fields)
        pipe.send(crm.env)
        pipe.recv()


def measure(step: str, name: str, variables: dict[str, str], latency: float, minutes_later: int = 0) -> Cost:
    from agent.core.http import Client
    from bot.home import Home
    from bot.refreshing.sync import run
    from bot.refreshing.sync.crms import open_connector
    from bot.settings import Settings

    gc.set_threshold(20_000)  # as the command line does
    home = Home(Settings.of(variables), lambda: datetime.now(UTC) + timedelta(minutes=minutes_later))
    fetch = Client.fetch
    Client.fetch = lambda *arguments, **options: time.sleep(latency) or fetch(*arguments, **options)
    with open_connector(home, name) as connector:  # which loads its code before the clock starts
        started, started_cpu = time.perf_counter(), time.process_time()
        if step == "fetch":
            schema = connector.fields()
            for of in schema.objects:
                for _ in connector.pull(schema, of, None):
                    pass
            requests, objects = connector.wire.requests, len(schema.objects)
        else:
            report = run.connect(home, name) if step == "connect" else run.sync(home, whole=step == "whole")
            requests, objects = report.requests, len(report.objects)
    seconds, cpu = time.perf_counter() - started, time.process_time() - started_cpu
    return Cost(seconds, cpu, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, requests, objects)


def compare(name: str, options: argparse.Namespace) -> None:
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    server = context.Process(target=stand_in, args=(name, options.deals, options.fields, theirs), daemon=True)
    server.start()
    with TemporaryDirectory() as folder:
        variables = ours.recv() | {"SALESCOACH_HOME": str(Path(folder, "home"))}

        def cost(step: str, minutes_later: int = 0) -> Cost:
            with ProcessPoolExecutor(1, context) as process:  # so that the peak is this step's
                return process.submit(measure, step, name, variables, options.latency, minutes_later).result()

        print(f"{name}, {options.deals:,} deals, {options.fields} fields, {options.latency} s a request")
        print(f"  fetching alone: {(fetching := cost('fetch'))}", flush=True)
        loading = cost("connect")
        print(
            f"  first load:     {loading}: {loading.seconds / fetching.seconds:.2f} times as long", flush=True
        )
        cost("sync", 15)  # until then, pulls overlap the first load
        print(f"  no changes:     {cost('sync', 17)}, signing in included", flush=True)
        if options.whole:
            print(f"  whole again:    {cost('whole', 19)}", flush=True)
    ours.send(None)
    server.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crm", choices=NAMES)
    parser.add_argument("--deals", type=int, default=100_000)
    parser.add_argument("--fields", type=int, default=50)
    parser.add_argument("--latency", type=float, default=0)
    parser.add_argument("--whole", action="store_true", help="also time the daily whole read")
    options = parser.parse_args()
    for name in [options.crm] if options.crm else NAMES:
        compare(name, options)


if __name__ == "__main__":
    main()
