import sqlite3
from contextlib import closing

from bot.staffing import Staffing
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
    staffing = Staffing(home)
    staffing.set_role(staffing.directory.get("ann"), "admin")
    staffing.save()
    [outcome] = await play({**WON, "rows": "SELECT 7777"})
    assert outcome.verdict == "right"
