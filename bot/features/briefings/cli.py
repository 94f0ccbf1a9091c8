"""`briefing`, `subscriptions` and `risk`."""

from dataclasses import asdict
from datetime import date, timedelta
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from agent.core.errors import InputRefused
from bot.command_line import (
    As,
    Day,
    Json,
    active_person,
    audit,
    open_home,
    parse_day,
    print_json,
    print_rows,
    print_table,
)

if TYPE_CHECKING:
    from bot.home import Home
    from scheduler.subscriptions.store import Subscription, Subscriptions

subscriptions = typer.Typer(help="Who gets a briefing, where and when.", no_args_is_help=True)
risk = typer.Typer(help="How well the risk ranking works.", no_args_is_help=True)
app = typer.Typer()
app.add_typer(subscriptions, name="subscriptions")
app.add_typer(risk, name="risk")

Team = Annotated[str | None, typer.Option("--team", metavar="TEAM", help="A team, or its manager's name.")]
Weekly = Annotated[bool, typer.Option("--weekly", help="The weekly pipeline summary instead.")]
Lang = Annotated[Literal["en", "zh"] | None, typer.Option("--language", "--lang")]
Id = Annotated[str, typer.Argument(metavar="ID", help="From `salescoach subscriptions list`.")]


@app.command()
def briefing(
    person: Annotated[str | None, typer.Option("--as", metavar="PERSON")] = None,
    team: Team = None,
    day: Day = None,
    since: Annotated[
        date | None,
        typer.Option(metavar="DAY", parser=parse_day, help="Also say what has changed since this day."),
    ] = None,
    weekly: Weekly = False,
    language: Lang = None,
    as_json: Json = False,
) -> None:
    """Print the morning briefing for a person or a team."""
    from rich.console import Console

    from adapters.terminal.screen import draw
    from agent.text.language import language_of
    from bot.features.briefings import cards

    if (person is None) == (team is None):
        raise InputRefused("Give either --as PERSON or --team TEAM.")
    home = open_home()
    directory, on, now = home.directory(), home.today(day), home.today()
    who = active_person(directory, person) if person is not None else None
    subject = who.name if who else directory.find_team(team or "")
    scope = directory.scope_of(who) if who else directory.team_scope(subject)
    language = language or language_of(subject)
    if since and not since < on:
        raise InputRefused(
            f"--since must be before the briefing's day, {on}. Try --since {on - timedelta(1)}."
        )

    composer = home.composer()
    if weekly:
        edition = composer.weekly(scope, on, language, today=now)
    elif since:
        edition = composer.since(since, scope, on, language, today=now)
    else:
        edition = composer.daily(scope, on, language, today=now)
    audit(home, "briefing", who, subject=subject, day=str(on))
    if as_json:
        print_json(cards.as_json(edition))
    else:
        Console().print(draw(cards.present(edition, subject, home.settings.time_zone)))


@subscriptions.command()
def add(
    context: typer.Context,
    person: As,
    when: Annotated[
        str, typer.Argument(help='As in chat: "at 8:30 on weekdays Europe/Berlin in English".')
    ] = "",
    channel: Annotated[
        str | None, typer.Option(metavar="PLATFORM:ID", help="Such as slack:C0123. Without it, their DM.")
    ] = None,
    team: Team = None,
    weekly: Weekly = False,
) -> None:
    """Subscribe a person's DM, or a channel in their name. Adding again changes it."""
    import asyncio

    from adapters.chat.plain_text import without_markup
    from bot.features.briefings.named_subscriber import subscribe_as

    home = open_home()
    who = active_person(home.directory(), person)
    kind: Literal["weekly", "daily"] = "weekly" if weekly else "daily"
    print(without_markup(asyncio.run(subscribe_as(home, context.obj(), who, kind, when, channel, team))))


@subscriptions.command("list")
def list_all(as_json: Json = False) -> None:
    """List subscriptions, with when each is next due and why the last one failed."""
    from scheduler.subscriptions.store import Subscriptions

    home = open_home()
    directory = home.directory()
    rows = [
        {
            "id": each.id,
            "kind": each.kind,
            "to": f"{each.place.platform}:{'DM' if each.place.direct else each.place.chat}",
            "team": each.team,
            "subscriber": who.name if (who := directory.get(each.person_id)) else each.person_id,
            "zone": each.schedule.zone,
            "language": each.language,
            "next": "paused"
            if each.paused
            else f"{each.schedule.next_after(home.clock()):%a %Y-%m-%d %H:%M}",
            "trouble": each.trouble,
        }
        for each in Subscriptions(home.state).all(home.org)
    ]
    if as_json:
        print_json({"subscriptions": rows})
    else:
        print_rows(rows, "There are none. `salescoach subscriptions add` makes one.")


@subscriptions.command()
def pause(subscription_id: Id) -> None:
    """Send nothing until it is resumed."""
    stored, subscription = _changing(open_home(), subscription_id, "pause")
    stored.pause(subscription)
    print("Paused.")


@subscriptions.command()
def resume(subscription_id: Id) -> None:
    """Carry on from the next time that it is due."""
    stored, subscription = _changing(home := open_home(), subscription_id, "resume")
    stored.resume(subscription, home.clock())
    print("Resumed.")


@subscriptions.command()
def remove(subscription_id: Id) -> None:
    """End a subscription. A channel stays bound to its team."""
    stored, subscription = _changing(open_home(), subscription_id, "remove")
    stored.remove(subscription)
    print("Removed.")


def _changing(home: "Home", subscription_id: str, action: str) -> "tuple[Subscriptions, Subscription]":
    from scheduler.subscriptions.store import Subscriptions

    stored = Subscriptions(home.state)
    for subscription in stored.all(home.org):
        if subscription.id == subscription_id:
            audit(home, action, subscription=subscription_id)
            return stored, subscription
    raise InputRefused(f"There is no subscription {subscription_id!r}. See `salescoach subscriptions list`.")


@risk.command()
def backtest(
    days: Annotated[
        list[date] | None,
        typer.Option("--on", metavar="DAY", parser=parse_day, help="A day to replay. Repeatable."),
    ] = None,
    team: Team = None,
    as_json: Json = False,
) -> None:
    """Replay past days, and hold the ranking and the forecast against what happened."""
    from agent.core.scope import Scope
    from agent.risk.backtest import backtest as replay

    home = open_home()
    directory = home.directory()
    scope = directory.team_scope(directory.find_team(team)) if team else Scope.whole(home.org)
    report = replay(
        home.crm, scope, days, home.risk_settings, home.settings.fiscal_year_starts, today=home.today()
    )
    if as_json:
        print_json(asdict(report))
        return

    def shown(value: float | None, form: str) -> str:
        return "–" if value is None else format(value, form)

    print("How well each order put the deals that were not won first (AUC: 0.5 is chance, 1 is perfect).")
    print("Deals still open when the data ends count as not won.\n")
    print_table(
        ("day", "deals", "count", "not won", "risk score", "briefing order", "age", "amount"),
        [
            [str(each.day), which, f"{ranking.deals:,}", f"{ranking.not_won:,}"]
            + [
                shown(auc, ".2f")
                for auc in (ranking.by_score, ranking.by_priority, ranking.by_age, ranking.by_amount)
            ]
            for each in report.replays
            for which, ranking in (("all open", each.all_deals), ("not dead", each.live_deals))
        ],
    )
    print("\nThe forecast for that day's quarter.\n")
    print_table(
        ("day", "forecast", "won", "error"),
        [
            [
                str(each.day),
                f"{each.forecast:,.0f}",
                shown(each.actual, ",.0f"),
                shown(each.forecast_error, "+.0%"),
            ]
            for each in report.replays
        ],
    )
