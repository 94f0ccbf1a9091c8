"""What another agent hears of a change that the connected CRM does not have yet."""

from datetime import UTC, datetime, timedelta

from tests.bot.http.a2a.test_a2a_tasks import artifact, state
from tests.writing_back import ANN, Desk


async def test_a_task_says_that_its_write_waits_for_the_crm(site, connect, tmp_path):
    with Desk("salesforce", tmp_path / "connected") as desk:
        desk.now = datetime.now(UTC) - timedelta(minutes=5)
        await site.start(**desk.seed().open().variables)
        ann = await connect(desk.home.directory().find(ANN).id)
        desk.crm.fail("spent", 99, on="write")
        task = await ann.send("approve", task_id=(await ann.send("move Acme to Proposal")).id)
        assert (state(task), desk.crm.writes) == ("completed", [])
        assert "waiting to be written" in task.status.message.parts[0].text
        assert "waiting to be written" in artifact(task, "answer-1").text
