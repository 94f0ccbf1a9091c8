import sqlite3
from contextlib import closing

import pytest

from agent.conversation.events import Question
from agent.core.scope import Scope
from agent.loop.figures.evidence import Evidence
from agent.loop.progress import restore, snapshot
from agent.loop.state import TurnContext
from tests import company
from tests.standins.model import sql

pytestmark = pytest.mark.quick


@pytest.mark.parametrize("which", ["", "WHERE checkpoint_id > (SELECT min(checkpoint_id) FROM checkpoints)"])
async def test_a_thread_whose_checkpoint_is_lost_goes_on_from_its_exchanges(agent, model, tmp_path, which):
    ask = await agent()
    customers = sql("SELECT name FROM customers")
    model.will(customers, "About apples.", customers, "About pears.", "About plums.")
    await ask("ponder apples")
    with closing(sqlite3.connect(tmp_path / "checkpoints.db")) as checkpoints, checkpoints:
        checkpoints.execute(f"DELETE FROM checkpoints {which}")
    assert (await ask("ponder pears")).text == "About pears."
    assert (await ask("ponder plums")).text == "About plums."
    assert model.saw(-1).count("About apples.") == model.saw(-1).count("About pears.") == 1


async def test_a_figure_that_a_tool_worked_out_is_still_known_after_a_crash(agent):
    crm = (await agent()).home.crm

    def turn():
        question, evidence = Question("1", "thread", "how many?"), Evidence("how many?", company.TODAY)
        return TurnContext(question, None, None, crm, {}, None, 1, (), (), evidence)

    first, second = turn(), turn()
    total = crm.query("SELECT sum(amount) FROM opportunities", Scope.whole(company.ORG), company.TODAY)
    first.evidence.add(total, total.rows)
    said = f"It comes to ${total.rows[0][0]:,.0f}."
    assert second.evidence.unverified(said)
    assert restore(second, snapshot(first))
    assert not second.evidence.unverified(said)
