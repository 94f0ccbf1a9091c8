"""`organisations` and `audit`."""

import json
import re
from dataclasses import asdict
from datetime import date, datetime, time
from typing import Annotated

import typer

from agent.core.errors import InputRefused
from bot.command_line import Json, open_home, parse_day, print_json, print_table

app = typer.Typer(help="Serve further organisations from this deployment.", no_args_is_help=True)

_TEMPLATE = """\
# The settings of {name}. It inherits the deployment's, except for those below.
# SALESCOACH_CRM_URL=
# SLACK_BOT_TOKEN=
# SLACK_APP_TOKEN=
# FEISHU_APP_ID=
# FEISHU_APP_SECRET=
"""


@app.command()
def add(name: str) -> None:
    """Make the folder for an organisation's own settings, catalog and skills."""
    from bot.home import DEFAULT_ORG, DEMO_ORG
    from bot.settings import ORG_NAME

    home = open_home()
    if not re.fullmatch(ORG_NAME, name):
        raise InputRefused(f"{name!r} cannot name an organisation. Use up to 40 of a-z, 0-9, - and _.")
    folder = home.settings.folder_of(name)
    if name in (DEFAULT_ORG, DEMO_ORG, home.real_org) or folder.exists():
        raise InputRefused(f"{name} is taken. Choose another name.")
    folder.mkdir(mode=0o700, parents=True)
    (folder / ".env").write_text(_TEMPLATE.format(name=name), "utf-8")
    print(f"Put its settings in {folder / '.env'}, and run commands for it as `salescoach --org {name} …`.")


@app.command("list")
def list_organisations() -> None:
    """List the organisations that `serve` would serve."""
    from bot.app.startup import configured_platforms
    from bot.settings import Settings

    rows = []
    for settings in Settings.load_all():
        platforms = [each.name for each in configured_platforms(settings)]
        rows.append(
            [settings.org or "default", "live" if settings.crm_url else "built-in", " ".join(platforms)]
        )
    print_table(("organisation", "crm", "platforms"), rows)


def show_audit(
    person: Annotated[str | None, typer.Option("--person", metavar="PERSON")] = None,
    since: Annotated[date | None, typer.Option(metavar="DAY", parser=parse_day)] = None,
    limit: Annotated[int, typer.Option(min=1, help="The latest so many.")] = 50,
    as_json: Json = False,
) -> None:
    """Show the audit log. It has who asked what and where, the SQL, and what was shared or changed."""
    from adapters.terminal.screen import words

    home = open_home()
    directory, zone = home.directory(), home.settings.time_zone
    start = datetime.combine(since, time.min, zone).astimezone() if since else None
    entries = home.audit.latest(limit, directory.find(person) if person else None, start)
    names = {each.id: each.name for each in directory}
    if as_json:
        print_json({"entries": [asdict(each) | {"name": names.get(each.person or "")} for each in entries]})
        return
    for entry in entries:
        detail, who = dict(entry.detail), names.get(entry.person or "", entry.person or "-")
        ran = detail.pop("queries", [])
        heading = f"{entry.at.astimezone(zone):%Y-%m-%d %H:%M:%S}  {who}  {entry.action}  {entry.place}"
        lines = [f"{heading}  {json.dumps(detail, ensure_ascii=False) if detail else ''}"]
        for query in ran:
            outcome = "refused" if query["rows"] is None else f"rows: {query['rows']:,}"
            lines.append(f"    {outcome}  {' '.join(query['sql'].split())}")
        print(words("\n".join(lines)).plain)
    if not entries:
        print("Nothing is recorded for that.")
