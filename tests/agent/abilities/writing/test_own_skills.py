import pytest

from agent.core.errors import InputRefused
from agent.skills import IN_EVERY_SKILL, PACKAGED, load_skills
from bot.app import doctor
from bot.home import Home
from bot.settings import Settings
from tests.standins.model import Call

pytestmark = pytest.mark.quick


RENEWALS = """---
name: renewals
description: 续约 plans.
tools: [execute_sql, create]
---
Ask early.

---
Then close."""


def save(folder, content, name="renewals"):
    (folder / name).mkdir(parents=True)
    (folder / name / "SKILL.md").write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize(
    "content",
    [
        RENEWALS,
        RENEWALS.replace("\n", "\r\n").encode("utf-8-sig"),
        RENEWALS.replace("\n", "\r\n").encode("utf-16"),
        RENEWALS.encode("gbk"),
        "\n" + RENEWALS.replace("---\n", "---  \n", 2),
        RENEWALS.replace("[execute_sql, create]", "execute_sql, create"),
        RENEWALS.replace("[execute_sql, create]", "execute_sql，create"),
        RENEWALS.replace("[execute_sql, create]", "\n  - execute_sql\n  - create"),
        RENEWALS.replace("tools: [execute_sql, create]", "allowed-tools: execute_sql create"),
        RENEWALS.replace("name: renewals\n", ""),
    ],
)
def test_a_skill_is_read_however_it_was_saved(tmp_path, content):
    save(tmp_path, content)
    skill = load_skills(tmp_path)["renewals"]
    assert skill.tools == (*IN_EVERY_SKILL, "execute_sql", "create")
    assert (skill.description, skill.instructions) == ("续约 plans.", "Ask early.\n\n---\nThen close.")


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("", "two lines of ---"),
        (RENEWALS.replace("续约", "客戶續約，合同到期").encode("big5"), "UTF-8"),
        (RENEWALS.replace("续约", "Use for: renewal"), "line 3 is not YAML"),
        (RENEWALS.replace("description: 续约 plans.\n", ""), "add a `description`"),
        (RENEWALS.replace("[execute_sql, create]", "{a: b}"), "give `tools` as names"),
        (RENEWALS.replace("renewals", 'a "b"'), "give it a `name`"),
        ("---\nname:a\n---\nText", "space after the colon"),
        ("---\ndescription: A\n---", "write its instructions"),
        pytest.param(RENEWALS + "a" * 64_000, "knowledge base", id="long"),
    ],
)
def test_a_bad_skill_is_named_with_what_to_do(tmp_path, content, advice):
    save(tmp_path, content)
    with pytest.raises(InputRefused, match=f"SKILL.md is not a skill: .*{advice}"):
        load_skills(tmp_path)


def test_two_skills_of_one_name_are_refused(tmp_path):
    save(tmp_path, RENEWALS)
    save(tmp_path, RENEWALS, "renewals copy")
    with pytest.raises(InputRefused, match="both named renewals"):
        load_skills(tmp_path)


def test_an_override_keeps_the_description_and_tools_that_it_leaves_out(tmp_path):
    save(tmp_path, "---\n---\nSign as Team Acme.", "sales-writing")
    ours, theirs = (load_skills(PACKAGED, *more)["sales-writing"] for more in ([], [tmp_path]))
    assert (theirs.description, theirs.tools) == (ours.description, ours.tools)
    assert theirs.instructions == "Sign as Team Acme."


async def test_the_model_gets_a_companys_skill_with_only_its_tools(writer, model, tmp_path):
    save(tmp_path / "skills", RENEWALS)
    ask = await writer(**model.settings())
    model.will(Call("select_skill", {"name": "renewals"}), "Ask now.")
    await ask("plan a renewal")
    offered = {each["function"]["name"] for each in model.requests[-1]["tools"]}
    assert offered - set(IN_EVERY_SKILL) == {"execute_sql", "create"}
    assert "renewals: 续约 plans." in model.saw(0)
    assert ("Ask early." in model.saw(0), "Ask early." in model.saw(1)) == (False, True)


async def examine(home):
    findings = await doctor.examine(home)
    return [each for each in findings if each.subject in ("skills", "scripts")]


async def test_doctor_reports_unknown_tools_and_broken_skills(tmp_path, model):
    home = Home(Settings.of({"SALESCOACH_HOME": str(tmp_path), **model.settings()}))
    assert [each.verdict for each in await examine(home)] == ["off", "ok"]
    save(tmp_path / "skills", RENEWALS.replace("create", "send_email"))
    save(tmp_path / "skills", "---\n---\nBe brief.", "sales-writing")
    replaced, unknown, _ = await examine(home)
    assert (replaced.verdict, replaced.detail) == ("ok", "sales-writing replaces the packaged skill.")
    assert unknown.verdict == "warn" and "renewals lists send_email, but" in unknown.detail
    save(tmp_path / "skills", "Just text", "broken")
    assert (await examine(home))[0].verdict == "FAIL"
    home.close()
