"""What a chart costs: `python -m benchmarks.charts`. Times are processor time, so load matters little."""

import resource
import time

from agent.abilities.artifacts.chart_process import ChartProcess
from agent.abilities.artifacts.charts import Plot
from agent.abilities.artifacts.default_chart import suited_chart
from agent.abilities.artifacts.specs import read_chart
from agent.conversation.artifact import Artifact
from agent.conversation.events import Listing
from agent.crm.database import Result

CHARTS = 10


def choose(seed):
    rows = tuple((f"Stage {n}", 10_000 * n + seed) for n in range(6))
    listing = Listing(Result(("stage", "amount"), rows, ""), formats={"amount": "money"})
    return suited_chart(Artifact("id", 1, "chart", "Pipeline by stage", ""), listing)


def renderer_seconds(count):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    easel, before = ChartProcess(), spent()
    for chart in map(choose, range(count)):
        easel.draw(Plot(read_chart(chart.content), chart.rows, "en", "USD").vega_lite(chart.title))
    easel.close()
    return spent() - before


def main():
    started = time.process_time()
    for seed in range(1000):
        choose(seed)
    print(f"choosing a chart, before the answer: {time.process_time() - started:.2f} ms")
    first = renderer_seconds(1)
    print(f"drawing the first, after it: {first:.2f} s")
    print(f"drawing each later one: {(renderer_seconds(1 + CHARTS) - first) / CHARTS:.2f} s")
    print(f"the renderer's peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10} MB")


if __name__ == "__main__":
    main()
