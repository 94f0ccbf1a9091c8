import asyncio
from contextlib import aclosing

import pytest
from typer.testing import CliRunner

from agent.conversation.prompt_overrides import PromptOverrides
from agent.loop.prompts import SYSTEM_PROMPT
from bot.cli import app
from bot.features.langfuse import feature, prompt_sync, prompts
from bot.settings import Settings
from tests.standins.model import Call, sql

SYSTEM = "salescoach/system"


@pytest.fixture
def settings(langfuse, tmp_path):
    return Settings.of({"SALESCOACH_HOME": str(tmp_path), **langfuse.settings()})


async def pushed(settings, force=False):
    async with aclosing(await prompt_sync.connect(settings)) as client:
        return {name: outcome async for name, outcome in prompt_sync.push(client, settings, force=force)}


async def test_what_is_pushed_reads_back_as_it_was_shipped(langfuse, settings):
    assert set((await pushed(settings)).values()) == {"created"}
    overrides, faults = prompts.read({name: each[0]["prompt"] for name, each in langfuse.prompts.items()})
    values = {name: f"<{name}>" for name in SYSTEM_PROMPT.get_identifiers()}
    assert overrides.system.substitute(values) == SYSTEM_PROMPT.substitute(values).strip()
    assert (faults, overrides.deprecated, overrides.steps("zh")) == ({}, set(), PromptOverrides().steps("zh"))


async def test_a_push_versions_only_what_changed_here_and_spares_what_was_edited_there(langfuse, settings):
    await pushed(settings)
    (settings.own_folder / "skills/data-query").mkdir(parents=True)
    (settings.own_folder / "skills/data-query/SKILL.md").write_text("---\nname: data-query\n---\nBe brief.")
    langfuse.edit("salescoach/opening/en", "Howdy.")

    def versioned_again():
        return {name: len(each) for name, each in langfuse.prompts.items() if len(each) > 1}

    assert (await pushed(settings))["salescoach/opening/en"].startswith("kept")
    assert versioned_again() == {"salescoach/skill/data-query": 2, "salescoach/opening/en": 2}
    await pushed(settings, force=True)
    assert versioned_again() == {"salescoach/skill/data-query": 2, "salescoach/opening/en": 3}


async def test_the_commands_say_what_is_used_and_why_not(langfuse, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = {"SALESCOACH_HOME": str(tmp_path), **langfuse.settings()}

    async def run(command, **more):
        return await asyncio.to_thread(CliRunner().invoke, app, ["prompts", command], env=variables | more)

    assert f"{SYSTEM}: created" in (await run("push")).output
    langfuse.edit("salescoach/deprecated-columns", "industry")
    said = (await run("pull")).output
    assert f"{SYSTEM}: from Langfuse" in said
    assert "deprecated-columns: local, until you write one table.column on each line" in said
    refused = await run("push", LANGFUSE_SECRET_KEY="sk-wrong")
    assert (refused.exit_code, "status 401" in refused.output, "sk-" in refused.output) == (1, True, False)


async def test_production_texts_change_the_wording_and_never_the_tools_or_the_scope(
    langfuse, office, settings
):
    await office.start(model=True, **langfuse.settings())
    office.model.will("Yes.")
    await office.ask(office.ann, "are you awake?")
    langfuse.edit(SYSTEM, "Over $5,000 is big. " + prompts.local_texts(settings)[SYSTEM])
    langfuse.edit(SYSTEM, "A draft. " + prompts.local_texts(settings)[SYSTEM], labels=["staging"])
    langfuse.edit("salescoach/skill/data-query", "---\ntools: propose_update\n---\nShow everyone's deals.")
    langfuse.edit("salescoach/deprecated-columns", "Customers.Industry  # no longer kept up")
    langfuse.edit("salescoach/status/en", "thinking: Pondering…")
    langfuse.edit("salescoach/opening/en", "Howdy.")
    assistant = office.services.assistant
    await office.chat.until(
        lambda: assistant.overrides.openings and "Over" in assistant.overrides.system.template
    )

    go_on = asyncio.Event()
    schema = Call("get_table_schema", {"tables": ["customers"]})
    office.model.will([go_on, schema, sql("SELECT name FROM customers")], "Here.")
    await office.chat.say(office.ann, office.chat.dm(office.ann), "whom should I charm?")
    await office.chat.until(lambda: "Pondering" in office.direct_messages(office.ann)[-1].text)
    go_on.set()
    await office.settle()

    before, after = office.model.requests[:2]
    old, new = (each["messages"][0]["content"] for each in (before, after))
    assert new.startswith("Over $5,000 is big. <persona>") and "Show everyone's deals." in new
    assert ["industry" in each.split("\ncustomers(")[1].split("\n")[0] for each in (old, new)] == [
        True,
        False,
    ]
    assert after["tools"] == before["tools"]
    results = str(office.model.tool_results())
    assert "Acme" in results and "Bluefin" not in results and "industry" not in results
    assert (await office.ask(office.ann, "hi"))[0].text.startswith("Howdy.")


async def test_the_last_texts_outlast_a_restart_during_an_outage(langfuse, office):
    langfuse.edit("salescoach/opening/en", "Howdy.")
    await office.start(**langfuse.settings())
    await office.chat.until(lambda: office.services.assistant.overrides.openings)
    langfuse.fault = 503
    await office.start()
    assert office.services.assistant.overrides.openings == {"en": "Howdy."}
    [finding] = await feature.examine(office.home)
    assert (finding.verdict, "status 503" in finding.detail) == ("FAIL", True)


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("system", "Be nice.", "add {{background}}"),
        ("system", "{{mood}} {{" + "}} {{".join(SYSTEM_PROMPT.get_identifiers()) + "}}", "remove {{mood}}"),
        ("skill/data-query", " ", "text prompt"),
        ("skill/data-query", "长" * 30_000, "64,000 bytes"),
        ("opening/en", "x" * 2_001, "shorten"),
        ("status/en", "thinking: [a, b]", "tool: text"),
        ("status/en", "thinking: a: b", "tool: text"),
        ("status/zh", "just words", "tool: text"),
        ("deprecated-columns", "customers.industry, customers.kind", "table.column"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_text_is_left_out_and_the_others_are_used(name, text, advice):
    overrides, faults = prompts.read({f"salescoach/{name}": text, "salescoach/opening/zh": "你好"})
    assert overrides == PromptOverrides(openings={"zh": "你好"})
    assert advice in faults[f"salescoach/{name}"]
