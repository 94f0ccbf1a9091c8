import pytest

from tests.command_line import CommandLine
from tests.faults import fault_run
from tests.servers import postgres, redis
from tests.serving import serving
from tests.standins.slack import SlackStandIn

pytestmark = pytest.mark.timeout(900)


def check(report):
    assert (report.wrong, report.set_aside) == ([], []), report.log
    assert report.questions >= 40
    assert set(report.statuses) == {0}, report.log


async def test_on_one_machine_every_question_gets_one_answer_in_order(tmp_path):
    check(await fault_run(tmp_path, ["kill_worker", "drop_sockets"], wave=20, threads=12, seed=1))


async def test_on_several_machines_every_question_gets_one_answer_in_order(tmp_path, server_for):
    server_for("postgres"), server_for("redis")  # skips without them. Those that it restarts are its own
    faults = ["restart_redis", "pause_worker", "restart_postgres", "drop_sockets", "kill_worker"]
    with postgres() as records, redis() as cache:
        check(await fault_run(tmp_path, faults, wave=10, threads=12, seed=1, servers=(records, cache)))


async def test_an_organisation_whose_app_is_refused_does_not_keep_the_others_from_starting(tmp_path):
    async with SlackStandIn("socket") as slack:
        (rival := tmp_path / "home/organisations/rival").mkdir(parents=True)
        refused = slack.settings() | {"SLACK_BOT_TOKEN": "xoxb-revoked"}
        (rival / ".env").write_text("".join(f"{name}={value}\n" for name, value in refused.items()))
        async with serving(CommandLine(tmp_path), slack) as process:
            assert "rival is not served" in process.log
    assert process.returncode == 0
