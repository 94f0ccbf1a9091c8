"""Headings and values are written for people, in every place that shows rows."""

import csv
import io
import json
from datetime import UTC, date, datetime

import docx
import openpyxl
import pytest

from adapters.chat.messages import File, Table
from agent.abilities.artifacts.charts import Plot
from agent.abilities.artifacts.specs import read_chart
from agent.core.scope import Scope
from agent.crm import schema
from agent.crm.labels import column_heading, table_name, words_for
from agent.crm.labels.results import labels_of
from agent.crm.reader import Organisation
from agent.risk.table import with_risk
from agent.text.display import cell_text
from bot.features.artifacts.cards import artifact_cards
from bot.people.words import sentences
from bot.turn import replies
from tests import company
from tests.agent.abilities.artifacts.test_drafting import STUDIO, from_rows, latest
from tests.standins.model import Call, sql

DEALS = "SELECT name, status, amount, closed_on FROM opportunities WHERE status = 'won'"


@pytest.fixture(scope="module")
def crm(new_crm):
    crm, engine = new_crm()
    company.fill(engine)
    return with_risk(crm)


def parts_of(answer, kind, language="en"):
    return [
        each
        for each in replies.body(answer, "USD", sentences(language), [artifact_cards])
        if isinstance(each, kind)
    ]


def sheet_of(answer, language="en"):
    [file] = parts_of(answer, File, language)
    return openpyxl.load_workbook(io.BytesIO(file.made().content)).worksheets[0]


@pytest.mark.parametrize(
    ("selected", "english", "chinese", "unit"),
    [
        ("o.name", "Deal", "商机", None),
        ("o.expected_close_on", "Expected close", "预计成交", None),
        ("o.amount", "Amount", "金额", "money"),
        ('o.amount AS "合同额"', "合同额", "合同额", "money"),
        ("SUM(o.amount)", "Total amount", "金额合计", "money"),
        ("COUNT(*)", "Count", "数量", None),
        ("COUNT(*) AS total", "Total", "数量", None),
        ("COUNT(o.amount) AS amount", "Amount", "金额", None),
        ("SUM(CASE WHEN status = 'won' THEN amount ELSE 0 END) AS won", "Won", "赢单", "money"),
        ("ROUND(AVG(COALESCE(amount, 0))) AS avg_deal_size", "Avg deal size", "平均商机金额", "money"),
        ("SUM(amount) * 1.0 / COUNT(*) AS typical", "Typical", "Typical", "money"),
        ("SUM(amount * probability / 100.0) AS weighted_amount", "Weighted amount", "加权金额", "money"),
        ("SUM(amount) / 10000 AS amount", "Amount", "金额", None),
        ("amount / amount AS share", "Share", "占比", None),
        ("100.0 * SUM(status = 'won') / COUNT(*) AS win_rate", "Win rate", "赢率", "percent"),
        ("1.0 * SUM(status = 'won') / COUNT(*) AS win_rate", "Win rate", "赢单率", None),
        ("(SELECT MAX(x) FROM (SELECT amount AS x FROM orders) AS t) AS peak", "Peak", "金额最大值", "money"),
        ("(SELECT is_decision_maker FROM contacts) AS signs", "Signs", "是否决策人", "truth"),
    ],
)
def test_a_column_is_labelled_by_what_it_holds_whatever_it_is_called(crm, selected, english, chinese, unit):
    result = crm.query(f"SELECT {selected} FROM opportunities o", Scope.whole(company.ORG), company.TODAY)
    for language, heading in (("en", english), ("zh", chinese)):
        labels = labels_of(result, crm, language)
        assert (*labels.headings.values(), labels.formats.get(result.columns[0])) == (heading, unit)


def test_a_unit_is_followed_through_stars_unions_and_common_tables(crm):
    both = "SELECT amount AS x, amount AS y FROM opportunities UNION ALL SELECT amount, quantity FROM orders"
    result = crm.query(f"WITH t AS ({both}) SELECT * FROM t", Scope.whole(company.ORG), company.TODAY)
    assert labels_of(result, crm, "en").formats == {"x": "money"}


def test_every_table_column_and_code_of_the_built_in_crm_has_chinese_words(crm):
    for name, table in crm.catalog.queryable.items():
        assert not table_name(name, "zh").isascii(), name
        for column, described in table.queryable.items():
            assert not column_heading(column, "zh", name).isascii(), (name, column)
            assert words_for(described.values, "zh").keys() >= set(described.values), (name, column)


def test_a_column_with_anything_but_codes_is_left_alone():
    assert words_for(["won", "Acme"], "zh") == {}


async def test_the_models_table_and_its_source_are_in_the_askers_language(agent, model):
    ask = await agent()
    model.will(sql(DEALS), "见下表。")
    answer = await ask("随便列一列那些单子")
    [table] = parts_of(answer, Table, "zh")
    assert table.columns == ("商机", "状态", "金额", "结单日期")
    assert table.rows == (("Acme Freight fleet", "赢单", "$1,111", "2025-06-02"),)
    organisation = ask.home.crm.organisation(company.ORG)
    footer = replies.footer(answer, "", organisation, company.TODAY, None, sentences("zh"))
    assert footer.startswith("来源：CRM（商机）")


@pytest.mark.parametrize("form", ["docx", "html", "md"])
async def test_a_document_has_headings_and_money(agent, model, form):
    def document(request):
        return Call(
            "create", {"title": "Wins", "content": f"{{{{{latest(request, 'sql')}}}}}", "format": form}
        )

    model.will(STUDIO, sql(DEALS, show=False), document, "Here.")
    content = parts_of(await (await agent())("write up my wins"), File)[0].made().content
    text = docx.Document(io.BytesIO(content)).element.xml if form == "docx" else content.decode()
    assert all(each in text for each in ("Deal", "Closed", "$1,111")) and "closed_on" not in text


async def test_a_spreadsheet_has_headings_and_figures_that_still_add_up(agent, model):
    ask = await agent()
    model.will(STUDIO, sql(DEALS, show=False), from_rows("table", format="xlsx"), "好了。")
    headings, row = sheet_of(await ask("随便整理一下那些单子"), "zh").rows
    assert [each.value for each in headings] == ["商机", "状态", "金额", "结单日期"]
    assert (row[1].value, row[2].value, row[2].number_format) == ("赢单", 1111, '"$"#,##0')
    [file] = parts_of(await ask("as CSV"), File)
    assert file.made().content.decode("utf-8-sig").splitlines()[1] == "Acme Freight fleet,won,1111,2025-06-02"


async def test_a_chart_names_its_axis_and_its_bars_for_people(agent, model):
    spec = {"mark": "bar", "encoding": {"y": {"field": "status"}, "x": {"field": "total_amount"}}}
    totals = sql("SELECT status, SUM(amount) AS total_amount FROM opportunities GROUP BY 1", show=False)
    model.will(STUDIO, totals, from_rows("chart", spec), "好了。")
    [chart] = (await (await agent())("随便看看那些单子")).artifacts
    drawn = json.dumps(Plot.of(read_chart(chart.content), chart, "zh").vega_lite("图"), ensure_ascii=False)
    assert all(each in drawn for each in ("总金额", "进行中", "$14,400")) and "total_amount" not in drawn


@pytest.mark.parametrize(
    ("ending", "stages"),
    [
        ("", "Discovery Proposal Negotiation Won"),
        ("ORDER BY stage", "Discovery Proposal Negotiation Won"),
        ("ORDER BY total DESC", "Discovery Negotiation Proposal Won"),
    ],
)
async def test_the_models_totals_by_stage_are_in_funnel_order_unless_it_ranked_them(
    agent, model, ending, stages
):
    ask = await agent()
    with ask.home.built_in.begin() as connection:
        row = {"org": company.ORG, "id": "x", "owner_id": "ann", "stage": "Negotiation", "status": "open"}
        connection.execute(schema.opportunities.insert().values(amount=7200, **row))
    model.will(sql(f"SELECT stage, SUM(amount) AS total FROM opportunities GROUP BY stage {ending}"), "Here.")
    found = " ".join(row[0] for row in (await ask("how do the steps stack up?")).listings[0].result.rows)
    assert found == stages


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        ("Export it as Excel", "xlsx"),
        ("can you put that in a spreadsheet?", "xlsx"),
        ("export", "xlsx"),
        ("Thanks, download this table as CSV please", "csv"),
        ("export it as Word", "docx"),
        ("chart it", "png"),
        ("turn that into a bar chart", "png"),
        ("导出为Excel", "xlsx"),
        ("把这个表导出成 excel 表格", "xlsx"),
        ("帮我导出一下", "xlsx"),
        ("转成CSV", "csv"),
        ("把它画成柱状图", "png"),
        ("export pipeline by rep to CSV", "csv"),
        ("把各销售在途商机导出为Excel", "xlsx"),
    ],
)
async def test_a_saved_answer_becomes_a_file_with_no_model(agent, model, words, ending):
    ask = await agent()
    await ask("pipeline by rep", "hana")
    [file] = parts_of(await ask(words, "hana"), File)
    assert file.name.endswith(ending) and model.requests == []


async def test_an_export_has_every_row_of_a_long_answer_and_no_ids(agent):
    ask = await agent()
    ours = {"org": company.ORG, "owner_id": "ann", "stage": "Demo", "status": "open", "amount": 1.0}
    with ask.home.built_in.begin() as connection:
        connection.execute(schema.opportunities.insert(), [{"id": n, "name": n, **ours} for n in range(70)])
    await ask("my open deals")
    sheet = sheet_of(await ask("export it as Excel"))
    assert (sheet.max_row, sheet["A1"].value) == (73, "Deal")
    [file] = parts_of(await ask("and as CSV"), File)
    assert len(list(csv.reader(io.StringIO(file.made().content.decode())))) == 73


async def test_with_nothing_to_export_and_no_model_it_says_what_can_be_exported(agent):
    answer = await (await agent())("export it as Excel", may_use_model=False)
    assert "nothing for that kind of file" in answer.text


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("2026-12-30 00:00:00", "2026-12-30"),
        ("2026-12-30T00:00:00.000000", "2026-12-30"),
        ("2026-12-30 00:30:00", "2026-12-30 00:30"),
        ("Opens at 00:00", "Opens at 00:00"),
    ],
)
def test_a_meeting_of_which_only_the_day_is_known_is_not_shown_at_midnight(stored, shown):
    assert cell_text("starts_at", stored) == shown


@pytest.mark.parametrize(("today", "shown"), [(28, "2026-12-28 12:00"), (29, "2026-12-28")])
def test_only_todays_export_is_dated_to_the_minute(today, shown):
    organisation = Organisation("acme", "Acme", "USD", False, datetime(2026, 12, 28, 12, tzinfo=UTC))
    footer = replies.provenance((), None, organisation, date(2026, 12, today), UTC, sentences("en"))
    assert footer == f"Data as of {shown}"
