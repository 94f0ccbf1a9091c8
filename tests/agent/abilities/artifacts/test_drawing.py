import json
import random
import re
from html import unescape

import pytest

from agent.abilities.artifacts.chart_process import CHART_PROCESS, ChartProcess, NotDrawn
from agent.abilities.artifacts.charts import Plot
from agent.abilities.artifacts.default_chart import suited_chart
from agent.abilities.artifacts.specs import read_chart
from agent.conversation.artifact import Artifact
from agent.conversation.events import Listing
from agent.core.errors import InputRefused
from agent.crm.database import Result

ROWS = Result(("name", "amount"), (("Acme", 49), ("Bluefin", 1_200_000)), "", ("opportunities",))
BARS = {"mark": "bar", "encoding": {"y": {"field": "name"}, "x": {"field": "amount"}}}
BLANK = Artifact("id", 1, "chart", "Title", "")


def whole(spec, rows=ROWS, language="en"):
    return Plot(
        read_chart(spec if isinstance(spec, str) else json.dumps(spec)), rows, language, "USD"
    ).vega_lite("T")


def words(spec):
    svg = CHART_PROCESS.draw(spec, "svg").decode()
    return [unescape(each) for each in re.findall(r">([^<>]+)</(?:text|tspan)>", svg)]


def with_x(**channel):
    return BARS | {"encoding": BARS["encoding"] | {"x": channel}}


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ("{'mark': 'bar'}", "not JSON"),
        ("[" * 15_000, "not JSON"),
        (" " * 30_000, "over 20,000"),
        ({}, "a `mark`"),
        ({"mark": "bar"}, "fields from: name, amount"),
        (BARS | {"data": {"values": [{"amount": 1}]}}, "come from `sql_id`"),
        (BARS | {"data": {"url": "rows.json"}}, "cannot load"),
        (BARS | {"mark": "image"}, "mark.type: Input should be 'bar'"),
        (BARS | {"mark": {"type": "bar", "href": "page.html"}}, "cannot load"),
        (BARS | {"mark": {"type": "bar", "color": "url(paint.svg)"}}, "mark.color"),
        (BARS | {"transform": [{"calculate": "9", "as": "amount"}]}, "in the SQL"),
        (BARS | {"transform": [{"density": "amount", "steps": 1e9}]}, "transform.0"),
        (with_x(field="amount", bin={"step": 1e-9}), "x.bin"),
        (with_x(field="amount", format='")+now()+("'), "x.format"),
        (with_x(field="name", type="quantitative"), "holds text"),
        (with_x(field="name", type="temporal"), "does not hold dates"),
        (with_x(field="amount", format="zzz") | {"mark": "point"}, "invalid format"),
        (BARS | {"encoding": {"text": {"value": "$9M"}}}, "text.value"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_a_bad_spec_is_refused_with_a_reason(spec, reason):
    with pytest.raises(InputRefused, match=re.escape(reason)):
        CHART_PROCESS.draw(whole(spec), "svg")


def test_sizes_expressions_and_words_in_styling_never_reach_the_renderer():
    styled = with_x(field="amount", axis={"labelExpr": "'$9M'", "tickCount": 1e9})
    styled |= {"width": 1e9, "config": {"font": "x"}, "mark": {"type": "bar", "text": "$9M"}}
    assert whole(styled) == whole(BARS)


def test_names_and_columns_stay_text():
    names = ["=1+1", "<!channel>", "<at id=all></at>", "<script>", "$49", 'a"b\\c']
    column = 'a.b["c"]\''
    rows = Result((column, "amount"), (*((name, 49) for name in names), ("bell\x07", None)), "")
    chart = suited_chart(BLANK, Listing(rows, formats={"amount": "money"}))
    drawn = words(whole(chart.content, chart.rows))
    assert drawn[:7] == [*names, "bell"]
    assert drawn.count("$49") == 7


@pytest.mark.parametrize(("language", "label"), [("en", "$1M"), ("zh", "$100万")])
def test_an_axis_counts_as_its_language_does(language, label):
    assert label in words(
        whole(with_x(field="amount", format="money") | {"mark": "point"}, language=language)
    )


def test_chinese_japanese_and_korean_are_drawn_on_a_machine_with_no_fonts(tmp_path, monkeypatch):
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    easel = ChartProcess()
    pictures = {easel.draw(whole(BARS, Result(ROWS.columns, ((name, 1),), ""))) for name in "销售龘峠さ삼성"}
    easel.close()
    assert len(pictures) == 7  # a missing glyph is the same box for every character


def test_a_drawing_that_does_not_end_is_stopped_and_the_next_one_is_drawn():
    easel = ChartProcess(seconds=0.01)
    with pytest.raises(NotDrawn, match="simpler chart"):
        easel.draw(whole(BARS))
    easel.seconds = 120
    assert easel.draw(whole(BARS)).startswith(b"\x89PNG")
    easel.close()


def test_quarters_are_named_with_their_years():
    rows = Result(("year", "quarter", "won"), ((2024, "Q4", 1), (2025, "Q1", 2)), "")
    assert suited_chart(BLANK, Listing(rows)).rows.rows == (("2024 Q4", 1), ("2025 Q1", 2))


def test_a_suited_chart_has_a_bar_for_each_first_row_and_says_when_there_are_more():
    for seed in range(50):
        draw = random.Random(seed)
        rows = [(draw.choice(["A", "B", "华为", None]), draw.choice([None, -5, 0, 2.5])) for _ in range(seed)]
        chart = suited_chart(BLANK, Listing(Result(ROWS.columns, (("A", 1), *rows), "")))
        spec = whole(chart.content, chart.rows)
        bars = spec["data"]["values"]
        assert [bar["c1"] for bar in bars] == [1, *(amount for _, amount in rows)][:15]
        assert len({bar["c0"] for bar in bars}) == len(bars)
        assert ("First 15 rows only" in spec["title"]["subtitle"]) == (seed >= 15)


def test_a_table_that_is_broken_down_two_ways_suits_no_plain_chart():
    rows = Result(("month", "product", "won"), (("2025-01", "A", 1), ("2025-01", "B", 2)), "")
    assert suited_chart(BLANK, Listing(rows)) is None
