"""What a running assistant knows of the company's own fields, while other processes change them."""

from datetime import UTC, datetime

from agent.crm.importing import import_files
from tests import company
from tests.agent.abilities.writing.test_what_the_model_is_given import told
from tests.command_line import CommandLine
from tests.standins.model import Call, sql

DEALS = """Deal ID,Stage,Owner ID,Channel Partner,ARR,Portal Password
x1,Proposal,ann,Alder,1200,hunter2
x2,Proposal,cat,Birch,50,hunter3
"""


async def test_it_learns_of_a_field_at_the_next_question_and_never_of_a_hidden_one(writer, model, tmp_path):
    ask = await writer(**model.settings())
    model.will("Hello.")
    await ask("anything odd going on?")
    assert "channel_partner" not in model.saw()

    (path := tmp_path / "deals.csv").write_text(DEALS)
    import_files(ask.home.built_in, company.ORG, [path], now=datetime.now(UTC))
    model.requests.clear()
    everything = [Call("get_table_schema", {"tables": ["opportunities"]}), sql("SELECT * FROM opportunities")]
    model.will(
        *everything, sql("SELECT portal FROM opportunities"), sql("SELECT SUM(arr) FROM opportunities"), "So."
    )
    answer = await ask("anything odd going on?", thread="second")
    assert '"channel_partner", "arr" number [money]' in model.saw(0)
    assert told(model, "field_values") == {"opportunities.channel_partner": ["Alder"]}
    total = answer.listings[-1]
    assert (total.result.rows, list(total.formats.values())) == (((1200,),), ["money"])
    assert [
        word for word in ("hunter", "portal_password", "Birch") if word in model.saw() + repr(answer)
    ] == []

    salescoach = CommandLine(tmp_path)
    salescoach.environment["SALESCOACH_HOME"] = str(tmp_path)
    salescoach("fields", "hide", "Channel Partner")
    model.requests.clear()
    model.will(*everything, "So.")
    answer = await ask("anything odd going on?", thread="third")
    assert [word for word in ("channel_partner", "Alder") if word in model.saw() + repr(answer)] == []
    assert [entry.detail["name"] for entry in ask.home.audit.latest(9) if entry.action == "hide field"] == [
        "channel_partner"
    ]
    listed = [(each["name"], each["type"], each["hidden"]) for each in salescoach.json("fields")["fields"]]
    assert listed == [
        ("channel_partner", "text", True),
        ("arr", "number", False),
        ("portal_password", "text", True),
    ]
