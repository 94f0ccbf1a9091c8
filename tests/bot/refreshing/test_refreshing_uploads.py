"""An admin sends the bot an export."""

import asyncio
import io
import re
from datetime import timedelta
from functools import partial

import pytest
from openpyxl import Workbook
from sqlalchemy import text

from bot.home import Home
from bot.refreshing import chat, child_process, importing
from bot.refreshing.options import Options, split_off_options, words_in

HEADER = "Deal ID,Owner,Stage,Amount,Close date\n"
DEALS = f"{HEADER}d1,Ann Archer,Won,5000,2025-06-02\nd8,Ann Archer,Proposal,60,2025-07-01\n".encode()
AMBIGUOUS = f"{HEADER}d1,Ann Archer,Won,5000,03/04/2025\n".encode()
only_slack = pytest.mark.parametrize("platform_name", ["slack"])


@pytest.fixture
def in_this_process(monkeypatch):
    """Saves the seconds that a new process takes to start."""

    async def run(home, request):
        work = partial(child_process.run_import, request=request)
        return await asyncio.to_thread(child_process._outcome, Home(home.settings, home.clock), work)

    monkeypatch.setattr(chat, "import_apart", run)


async def send(office, content, name="deals.csv", user=None, **options):
    user = user or office.ada
    office.sent = await office.chat.send_file(user, office.chat.dm(user), name, content, **options)
    await office.settle()
    return office.direct_messages(user)[-1]


async def press(office, message, *labels):
    await office.press(office.ada, message, next(label for label in labels if label in message.buttons))
    return office.direct_messages(office.ada)[-1]


def stored(office, sql="SELECT amount FROM opportunities WHERE id = 'd1'"):
    with office.home.built_in.connect() as connection:
        return connection.scalar(text(sql))


def imports(office):
    return [entry for entry in office.home.audit.latest(100) if entry.action == "import"]


@pytest.mark.quick
async def test_a_file_is_imported_once_and_the_reply_gives_the_mapping(office):
    await office.start()
    reply = await send(office, DEALS)
    await office.chat.redeliver(office.sent)
    await office.settle()
    assert len(office.direct_messages(office.ada)) == 1
    assert re.search(r"1 new, 1 updated|新增 1，更新 1", reply.text)
    assert ["Close date", "close_date"] in reply.tables[0]
    assert (stored(office), reply.streaming) == (5000, False)
    assert [(entry.person, entry.detail["files"]) for entry in imports(office)] == [("ada", {"deals.csv": 2})]
    assert not list((office.home.folder / "incoming").iterdir())


@pytest.mark.usefixtures("in_this_process")
class TestUploads:
    async def test_a_crash_after_the_commit_neither_imports_again_nor_loses_the_report(
        self, office, monkeypatch
    ):
        await office.start()
        committed, run = asyncio.Event(), chat.import_apart

        async def die_before_the_audit(home, request):
            with monkeypatch.context() as patch:
                patch.setattr(importing, "move_to_log", lambda *_: None)
                await run(home, request)
            committed.set()
            await asyncio.Event().wait()

        monkeypatch.setattr(chat, "import_apart", die_before_the_audit)
        await office.chat.send_file(office.ada, office.chat.dm(office.ada), "deals.csv", DEALS)
        await committed.wait()
        await office.crash()
        with office.home.built_in.begin() as connection:
            connection.execute(text("UPDATE opportunities SET amount = 9 WHERE id = 'd1'"))
        monkeypatch.setattr(chat, "import_apart", run)
        await office.start()
        await office.settle()
        [reply] = office.direct_messages(office.ada)
        assert re.search(r"1 new, 1 updated|新增 1，更新 1", reply.text)
        assert (stored(office), len(imports(office))) == (9, 1)

    async def test_a_workbook_is_imported_whatever_its_name(self, office):
        workbook, content = Workbook(), io.BytesIO()
        for line in DEALS.decode().splitlines():
            workbook.active.append(line.split(","))
        workbook.save(content)
        await office.start()
        reply = await send(office, content.getvalue(), f"../../{'商机' * 99}<!channel>.XLSX")
        assert (stored(office), reply.pings) == (5000, [])

    async def test_buttons_settle_an_unclear_stage_and_a_managers_quota(self, office):
        await office.start()
        question = await send(office, f'{HEADER}d1,Ann Archer,"--Closed ""x""",5,2025-06-02\n'.encode())
        await press(office, question, "Lost", "输单")
        assert stored(office, "SELECT status FROM opportunities WHERE id = 'd1'") == "lost"
        manager = stored(office, "SELECT name FROM people WHERE id IN (SELECT manager_id FROM people)")
        question = await send(office, f"Rep,Period,Quota\n{manager},2025-Q2,777\n".encode(), "quotas.csv")
        await press(office, question, "The whole team's", "整个团队的目标")
        assert stored(office, "SELECT covers FROM quotas WHERE amount = 777") == "team"

    async def test_an_ambiguous_date_names_its_cell_and_a_button_settles_it_once(self, office):
        await office.start()
        question = await send(office, AMBIGUOUS)
        english = "Day first" in question.buttons
        assert ('deals.csv row 2, "Close date"' if english else "第 2 行“Close date”列") in question.text
        assert stored(office) == 1111
        await press(office, question, "Day first", "日/月/年")
        assert stored(office, "SELECT closed_on FROM opportunities WHERE id = 'd1'") == "2025-04-03"
        office.skew += timedelta(minutes=1)  # so that it is no double tap
        again = await press(office, question, "Day first", "日/月/年")
        assert re.search("already|已经导入过", again.text)
        assert len(imports(office)) == 1

    async def test_options_in_later_messages_add_up(self, office):
        await office.start()
        await send(office, AMBIGUOUS.replace(b"Won", b"Closed"))
        await office.ask(office.ada, "—dates mdy")
        assert stored(office) == 1111
        await office.ask(office.ada, "import --stage “Closed=won”")
        assert stored(office, "SELECT closed_on FROM opportunities WHERE id = 'd1'") == "2025-03-04"

    async def test_options_can_come_before_the_file(self, office):
        await office.start()
        await office.ask(office.ada, "next --dry-run")
        trial = await send(office, DEALS)
        assert (stored(office), imports(office)) == (1111, [])
        await press(office, trial, "Import it", "正式导入")
        assert stored(office) == 5000

    async def test_marking_it_full_pauses_until_the_loss_is_confirmed(self, office, platform_name):
        await office.start()
        retired = "SELECT count(retired_on) FROM opportunities"
        done = await send(office, DEALS)
        pause = await press(office, done, "Retire records that it lacks", "停用文件中没有的记录")
        assert {"slack": "6 of the 8", "feishu": "8 条商机记录中的 6 条"}[platform_name] in pause.text
        assert stored(office, retired) == 0
        await press(office, pause, "Retire them", "确认停用")
        assert stored(office, retired) == 6

    async def test_others_are_told_who_can_import(self, office):
        await office.start()
        assert "Ada Admin" in (await send(office, DEALS, user=office.mia)).text
        assert stored(office) == 1111

    async def test_a_file_in_a_channel_is_not_imported_or_shown(self, office):
        await office.start()
        room = office.chat.add_room(office.ada, office.ann)
        await office.ask(office.ada, "help", room)
        await office.chat.send_file(office.ada, room, "secret.csv", DEALS, thread=office.asked)
        await office.settle()
        assert re.search("direct message|私聊", office.chat.messages(room)[-1].text)
        assert not re.search("secret|5,?000", office.public(room))
        assert stored(office) == 1111

    async def test_other_files_large_files_and_a_missing_permission_are_explained(self, office, monkeypatch):
        await office.start()
        assert re.search("only read text|只能读文字", (await send(office, b"PK", "deck.zip")).text)
        monkeypatch.setattr(chat, "MAX_BYTES", 10)
        assert re.search("deals.csv (is over the limit|超过 500 MB)", (await send(office, DEALS)).text)
        office.chat.forbid_downloads()
        assert re.search("files:read|im:message:readonly", (await send(office, DEALS)).text)
        office.chat.refusals[:] = [each for each in office.chat.refusals if not each.startswith("download")]
        assert stored(office) == 1111

    @only_slack
    async def test_an_old_button_does_not_overwrite_a_newer_export_or_outlive_the_role(self, office):
        await office.start()
        question = await send(office, AMBIGUOUS)
        await send(office, DEALS.replace(b"5000", b"7000"))
        assert "A newer export" in (await press(office, question, "Day first")).text
        office.amend("ada", "set_role", "rep")
        assert "Only an admin" in (await press(office, question, "Month first")).text
        assert stored(office) == 7000

    @only_slack
    async def test_files_of_one_message_take_its_options_and_an_edit_imports_nothing_again(self, office):
        await office.start()
        people = ("people.csv", b"Name,Manager\nNew Rep,Mia East\n")
        await send(office, AMBIGUOUS, text="this week's --dates dmy", others=[people])
        await office.chat.edit(office.sent, "last week's --dates dmy")
        await office.settle()
        assert [set(entry.detail["files"]) for entry in imports(office)] == [{"deals.csv", "people.csv"}]

    @only_slack
    async def test_a_live_database_takes_no_import(self, office, monkeypatch):
        await office.start()
        monkeypatch.setattr(office.home, "is_live", lambda org: True)
        assert "nothing to import" in (await send(office, DEALS)).text
        assert stored(office) == 1111


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("it's here — thanks -- all", Options()),
        ("本周数据--full --dates=dmy --dates mdy", Options(full=True, dates="mdy")),
        (
            '`--map "Rep\'s #=id" --fiscal-year-starts 4`',
            Options(columns={"Rep's #": "id"}, fiscal_year_starts=4),
        ),
        ("--full --no-full --rate EUR=1.5", Options(rates={"EUR": 1.5})),
    ],
)
def test_options_are_read_from_a_message(typed, options):
    assert Options.of(words_in(split_off_options(typed)[1])) == options
