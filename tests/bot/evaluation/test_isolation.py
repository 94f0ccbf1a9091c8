import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from agent import crm
from bot.evaluation.companies import copy_database
from bot.people.staff_changes import StaffChanges
from tests.standins.model import Call

REMEMBER = {"ask": "Remember that I prefer amounts in florins"}
WON = {"ask": "How much did I win?", "rows": "SELECT 1111"}


def contents(folder):
    found = {}
    for path in folder.rglob("*"):
        if path.suffix == ".db":
            with closing(sqlite3.connect(path)) as connection:
                found[path] = list(connection.iterdump())
        elif not path.name.endswith(("-wal", "-shm")):
            found[path] = path.is_file() and path.read_bytes()
    return found


async def test_a_run_leaves_the_real_home_as_it_was(play, home, model):
    before = contents(home.folder)
    model.will(Call("remember", {"text": "We chose the depot first."}), "Noted.")
    outcomes = await play(REMEMBER, {"ask": "Ponder the depot"}, WON, model=model)
    assert [each.verdict for each in outcomes] == ["right"] * 3
    assert contents(home.folder) == before


async def test_a_memory_reaches_the_next_thread_of_its_case_and_no_other_case(play, model):
    model.otherwise = "Very well."
    await play([REMEMBER, {"ask": "Ponder this", "new_thread": True}], {"ask": "Ponder that"}, model=model)
    assert "florins" in model.saw(-2)
    assert "florins" not in model.saw(-1)


async def test_cases_side_by_side_are_each_played_once_whatever_the_allowance(play):
    outcomes = await play(*[[WON, WON]] * 5, jobs=3, SALESCOACH_QUESTIONS_PER_MINUTE="1")
    assert sorted((each.id, each.verdict) for each in outcomes) == [
        (f"case-{n}", "right") for n in range(1, 6)
    ]


async def test_own_cases_see_the_admins_changes_to_people(play, home):
    staffing = StaffChanges(home.records, home.directory())
    staffing.set_role(staffing.directory.get("ann"), "admin")
    staffing.save()
    [outcome] = await play({**WON, "rows": "SELECT 7777"})
    assert outcome.verdict == "right"


async def test_own_cases_read_a_live_crm_and_added_questions_and_spare_a_named_state(play, home, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    for name in ("crm.db", "state.db"):
        copy_database(home.folder / name, elsewhere / name)
    with closing(sqlite3.connect(elsewhere / "crm.db")) as live, live:
        live.execute("UPDATE opportunities SET amount = 55 WHERE id = 'd1'")
    shutil.copy(Path(crm.__file__).with_name("crm.yml"), home.folder)
    home.questions_file.write_text(
        "- {id: tiny, title: Tiniest, sql: SELECT MIN(amount) AS a FROM opportunities}"
    )
    before = contents(elsewhere)
    urls = {f"SALESCOACH_{name.upper()}_URL": f"sqlite:///{elsewhere}/{name}.db" for name in ("crm", "state")}
    [outcome] = await play({"ask": "tiniest", "rows": "SELECT 55"}, **urls)
    assert outcome.verdict == "right"
    assert contents(elsewhere) == before
