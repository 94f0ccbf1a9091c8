"""How the files beside this one were made, from the made-up company of `tests.company`.

It runs against commit 2729bb5 alone: `cd CHECKOUT && PYTHONPATH=. python THIS_FILE OUTPUT_FOLDER`.
"""

import asyncio
import json
import shutil
import sys
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from a2a.client import A2ACardResolver
from agent.knowledge.adding import DocumentIntake
from bot.assembly import open_scheduler
from bot.identity import Identities
from bot.knowledge.setup import open_library
from bot.operating.backup import back_up
from bot.staffing import Staffing
from bot.web.tokens import Tokens
from sqlalchemy import update
from tests.bot.a2a.conftest import Agent
from tests.bot.console.conftest import Page
from tests.bot.updates.test_updates_in_chat import LOG, PUSH, REMIND, card_for

from agent.crm import schema
from bot.refreshing.sources import Sources
from tests import company
from tests.command_line import CommandLine
from tests.office import Office
from tests.standins.model import ModelStandIn, sql
from tests.standins.outside import OutsideStandIn
from tests.standins.slack import SlackStandIn
from tests.web import Site

URL = "https://exports:made-up-password@crm.example.com/made-up-path/deals.csv?token=made-up-token"
DEALS = "Deal ID,Owner,Stage,Amount,Close date\nd5,Bob Baker,Negotiation,8300,2025-07-01\n"
CALL = """WEBVTT

00:00:01.000 --> 00:00:05.000
Ann Archer: What would stop you from signing this month?

00:00:06.000 --> 00:00:12.000
Dana Reed: The price is too high for our budget.
"""
DOCUMENTS = {
    "returns.md": ("general", "# Returns\n\nA pallet can be returned within 45 days."),
    "floor.md": ("pricing", "# Discount floor\n\nThe discount floor is 17 percent."),
}


def administer(home, folder):
    staffing = Staffing(home)
    people = staffing.directory
    staffing.set_role(people.get("max"), "rep")
    staffing.set_active(people.get("cat"), active=False)
    staffing.set_phone(people.get("ann"), "13800000000")
    ivy = staffing.add("Ivy Tech")
    staffing.set_email(ivy, "ivy@example.com")
    staffing.set_role(ivy, "admin")
    staffing.save()
    Identities(home).link(home.org, "feishu", "ou_bob", people.get("bob"))

    library = open_library(home)
    for name, (space, text) in DOCUMENTS.items():
        (folder / name).write_text(text)
        DocumentIntake(library, None, home.clock).add(
            folder / name, name, space, f"file:///srv/documents/{name}"
        )
    library.limit("pricing", ["West"])
    for location in (URL, "/srv"):
        Sources(home.state, home.org).add(location, "1d", home.clock(), full=False)

    tokens = Tokens(home)
    secrets = {
        name: tokens.issue(people.get("ann"), "command line", name=name) for name in ("kept", "revoked")
    }
    tokens.revoke(tokens.find(secrets["revoked"]), "command line")
    return secrets | {"session": tokens.redeem(tokens.issue(people.get("mia"), "command line", "link"))}


async def chat(office, outside):
    await office.start(model=True, **outside.media_settings())
    ann, room = office.ann, office.chat.add_room(office.mia, office.ann, office.bob)
    await office.chat.send_file(office.ada, office.chat.dm(office.ada), "deals.csv", DEALS.encode())
    await office.settle()
    await office.ask(ann, "remember that I like marmalade")
    [answer] = await office.ask(ann, "How much did I win in 2025?", room)
    await office.press(ann, answer, "👍")
    outside.words = ["What's my pipeline?"]
    await office.chat.send_voice(office.bob, office.chat.dm(office.bob), b"sound")
    await office.settle()
    office.model.will(sql("SELECT name FROM customers"), "About apples.")
    await office.ask(ann, "ponder apples")
    await office.press(ann, await card_for(office, ann, LOG, PUSH, REMIND), "Approve")
    await card_for(
        office, ann, {"op": "change_deal", "deal_id": "d3", "amount": 7400}, text="Raise the pilot"
    )

    await office.ask(office.mia, "brief this channel at 8:30 every day UTC", room)
    office.skew = datetime.now(UTC).replace(hour=8, minute=31) + timedelta(days=1) - datetime.now(UTC)
    async with open_scheduler(office.dispatcher.desk) as scheduler:
        await scheduler.tick()
    briefing = next(each for each in office.chat.messages(room) if "Snooze" in each.buttons)
    await office.press(office.mia, briefing, "Snooze")
    await office.stop()


async def browse(site):
    await site.start()
    await Page(site.client(site.token("mia"))).ask("my pipeline by stage")
    http = site.client(site.token("bob"))
    await Agent(http, await A2ACardResolver(http, site.url).get_agent_card(), "").send("my pipeline by stage")
    await site.stop()


async def make(folder, output):
    async with ModelStandIn() as model, SlackStandIn("socket") as slack, OutsideStandIn() as outside:
        slack.wait_for_acknowledgements(60)
        office = Office(folder / "home", slack, model)
        office.variables |= {"SALESCOACH_EMBEDDING_MODEL": "off", "SALESCOACH_RERANK_MODEL": "off"}
        with office.home.built_in.begin() as connection:
            late = update(schema.opportunities).filter_by(id="d3")
            connection.execute(late.values(expected_close_on=date(2025, 1, 10)))
        await chat(office, outside)
        company.fill = lambda engine: None  # it is there already
        await browse(Site(folder / "home", model))

    home, salescoach = office.home, CommandLine(folder)
    (folder / "call.vtt").write_text(CALL)
    about = ("--customer", "Acme Foods", "--owner", "Ann Archer", "--at", "2025-06-10 14:00")
    salescoach("calls", "import", "call.vtt", *about)
    salescoach("organisations", "add", "acme")
    (home.folder / "organisations/acme/.env").write_text("SALESCOACH_KEEP_DAYS=30\n")
    tokens = administer(home, folder)
    await asyncio.to_thread(back_up, home, folder / "backup.zip")
    home.close()

    shutil.copy(folder / "backup.zip", output)
    with ZipFile(output / "home.zip", "w", ZIP_DEFLATED, compresslevel=9) as archive:
        for path in (*home.folder.glob("*.db"), *home.folder.glob("*-wal"), *home.folder.rglob(".env")):
            archive.write(path, path.relative_to(home.folder))
    facts = {"made_at": home.clock().isoformat(), "url": URL, "tokens": tokens}
    (output / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        asyncio.run(make(Path(name), Path(sys.argv[1])))
