"""`people`: who is who, and who reports to whom."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent.core.errors import InputRefused
from bot.app.features import chat_services, features
from bot.command_line import Json, open_home, print_json, print_table

if TYPE_CHECKING:
    from bot.people.staff_changes import StaffChanges

app = typer.Typer(help="People's chat accounts, roles and managers.", no_args_is_help=True)

Who = Annotated[str, typer.Argument(metavar="PERSON", help="An email address or a full name.")]
Email = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Their address in Slack or Feishu.")]
Role = Annotated[str | None, typer.Option("--role", metavar="ROLE", help="rep, manager or admin.")]


@app.command("list")
def list_people(
    unlinked: Annotated[
        bool, typer.Option("--unlinked", help="Only those who cannot be recognised.")
    ] = False,
    as_json: Json = False,
) -> None:
    """List people, and the accounts that wrote to the bot and matched nobody."""
    from bot.app.features import chat_services
    from bot.people.identity import Identities

    home, chats = open_home(), {each.name for each in chat_services()}
    directory, identities = home.directory(), Identities(home.records)
    accounts: dict[str, list[str]] = {}
    for (platform, account), person_id in identities.owners(directory).items():
        if platform in chats:
            accounts.setdefault(person_id, []).append(f"{platform}:{account}")
    people = [
        {
            "name": person.name,
            "role": person.role if person.active else "deactivated",
            "team": directory.team_of(person),
            "manager": manager.name if (manager := directory.get(person.manager_id)) else None,
            "email": person.email,
            "phone": person.phone,
            "accounts": " ".join(accounts.get(person.id, [])) or None,
        }
        for person in sorted(directory, key=lambda person: person.name)
        if not unlinked or (person.active and not (person.email or person.phone or person.id in accounts))
    ]
    strangers = [
        {"account": f"{each.account.platform}:{each.account.user}", "name": each.profile.name}
        | {"addresses": " ".join(filter(None, (*each.profile.emails, each.profile.phone)))}
        | {"note": "Slack has not confirmed their email" if each.profile.email_unconfirmed else ""}
        for each in identities.seen(directory)
        if each.match is None
    ]
    if as_json:
        print_json({"people": people, "unknown_accounts": strangers})
        return
    if people:
        print_table(list(people[0]), [[value or "" for value in person.values()] for person in people])
    print(f"{len(people)} of {len(directory)} people" + (" are unlinked." if unlinked else "."))
    if strangers:
        print("\nThese wrote to the bot and match nobody. Use `salescoach people link PERSON ACCOUNT`.")
        print_table(list(strangers[0]), [list(stranger.values()) for stranger in strangers])


@app.command("set")
def set_person(
    person: Who,
    email: Email = None,
    role: Role = None,
    phone: Annotated[str | None, typer.Option(metavar="NUMBER", help="Their number in Feishu.")] = None,
    manager: Annotated[str | None, typer.Option(metavar="PERSON", help="A rep joins their team too.")] = None,
    team: Annotated[str | None, typer.Option("--team", metavar="TEAM")] = None,
) -> None:
    """Change a person. An empty value clears a field, and no import undoes a change."""
    changes = _staff_changes()
    who = changes.directory.find(person)
    for value, change in (
        (email, changes.set_email),
        (phone, changes.set_phone),
        (role, changes.set_role),
        (manager, changes.set_manager),
        (team, changes.set_team),
    ):
        if value is not None:
            change(who, value.strip())
    if not changes.by_person:
        raise InputRefused("Nothing to change. Give --email, --phone, --role, --manager or --team.")
    changes.save()
    print(changes.describe(who))


@app.command()
def add(name: str, email: Email = None, role: Role = None) -> None:
    """Add someone who is not in the CRM, such as an admin."""
    changes = _staff_changes()
    if changes.directory.matching(name):
        raise InputRefused(f"{name} is already here. Use `salescoach people set` to change them.")
    who = changes.add(name)
    changes.set_email(who, email or "")
    changes.set_role(who, role or "rep")
    changes.save()
    print(changes.describe(who))


@app.command()
def roster(file: Path) -> None:
    """Link everyone from a CSV or XLSX file of names with email addresses, phone numbers or account ids."""
    from bot.people.roster import apply_roster

    home, chats = open_home(), {each.name: each.roster_headers for each in chat_services()}
    report = apply_roster(home.records, home.directory(), file, chats)
    print(f"Linked {len(report.linked)}. `salescoach people list --unlinked` shows who is left.")
    if report.not_in_crm:
        print(f"Not in the CRM, so left out: {', '.join(report.not_in_crm)}.")


@app.command()
def link(person: Who, account: Annotated[str, typer.Argument(help="slack:U0123 or feishu:ou_0123.")]) -> None:
    """Say whose a chat account is, whatever its address."""
    from bot.people.identity import Identities

    platform, _, user = account.strip().partition(":")
    if platform not in {each.name for each in chat_services()} or not user:
        raise InputRefused(f"{account!r} is not an account. Write it as slack:U0123 or feishu:ou_0123.")
    home = open_home()
    who = home.directory().find(person)
    Identities(home.records).link(platform, user, who)
    print(f"{account} is {who.name}.")


@app.command()
def unlink(person: Who) -> None:
    """Undo a person's links. Their email address and phone number still identify them."""
    from bot.people.identity import Identities

    home = open_home()
    who = home.directory().find(person)
    print(f"Links removed from {who.name}: {Identities(home.records).unlink(who)}.")


@app.command()
def deactivate(person: Who) -> None:
    """End a leaver's access. Their records stay visible to their manager."""
    _set_active(person, active=False)


@app.command()
def reactivate(person: Who) -> None:
    """Give a deactivated person their access back."""
    _set_active(person, active=True)


@app.command()
def erase(person: Who) -> None:
    """Remove a person's conversations and memories, for good. Their access and CRM records stay."""
    import asyncio

    from bot.operations.erasure import erase_person

    home = open_home()
    who = home.directory().find(person)
    erased = asyncio.run(erase_person(home, who, features()))
    print(f"Erased for {who.name}. Conversations: {erased.threads}. Memories: {erased.memories}.")
    print("Their access, their briefings and the messages in Slack or Feishu are unchanged.")
    for advice in erased.advice:
        print(advice)


def _set_active(person: str, *, active: bool) -> None:
    changes = _staff_changes()
    who = changes.directory.find(person)
    changes.set_active(who, active=active)
    changes.save()
    print(changes.describe(who))


def _staff_changes() -> "StaffChanges":
    from bot.people.staff_changes import StaffChanges

    home = open_home()
    return StaffChanges(home.records, home.directory())
