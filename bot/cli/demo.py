"""`demo`."""

import sys
from datetime import timedelta
from typing import Annotated, Literal

import typer

from bot.command_line import Day, open_home


def demo(
    language: Annotated[Literal["en", "zh"], typer.Option("--language", "--lang")] = "en",
    seed: Annotated[int, typer.Option(help="Another seed gives another company.")] = 7,
    day: Day = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Drop your changes and conversations.")] = False,
    console: Annotated[bool, typer.Option("--console", help="Open it in a browser instead.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The console's.")] = 10000,
) -> None:
    """Make up a company and chat as one of its reps. Prints a tour when not on a terminal."""
    from rich.console import Console

    from adapters.terminal.screen import draw
    from agent.demo import generate
    from agent.demo.documents import add_demo_documents
    from bot.app.demo import as_it_stands, forget_changes, has_changes
    from bot.app.terminal import converse
    from bot.features.briefings.cards import present
    from bot.features.knowledge.library import open_library
    from bot.home import DEMO_ORG, Home
    from bot.http.console.words import sentences as console_sentences
    from bot.people.words import sentences
    from bot.settings import Settings

    home = Home(Settings.load(DEMO_ORG))
    if fresh:
        forget_changes(home)
    if is_kept := not fresh and has_changes(home):
        cast, language = as_it_stands(home, home.today(day), seed)
    else:
        cast = generate(home.built_in, DEMO_ORG, language=language, today=home.today(day), seed=seed)
        add_demo_documents(open_library(home), language, home.clock)
    say, directory = sentences(language), home.directory()
    names = {"company": cast.company, "customer": cast.customer, "opportunity": cast.opportunity}

    print(say("demo.opening", **names))
    if is_kept:
        print(console_sentences(language)("demo.kept"))
    if console:
        from bot.app.demo_console import serve_demo

        serve_demo(home, {"rep": cast.rep, "manager": cast.manager}, language, day, port)
        return
    if sys.stdin.isatty() and sys.stdout.isatty():
        converse(home, directory.find(cast.rep), day)
    else:
        for role, name in (("rep", cast.rep), ("manager", cast.manager)):
            print("\n" + say(f"demo.as_{role}", name=name) + "\n")
            script = [question.format(**names) for question in say.entry(f"demo.{role}_questions")]
            converse(home, directory.find(name), day, script)
        manager, on = directory.find(cast.manager), home.today(day)
        team = directory.team_of(manager) or manager.name
        edition = home.composer().since(on - timedelta(3), directory.team_scope(team), on, language, today=on)
        print(say("demo.briefing") + "\n")
        Console().print(draw(present(edition, team, home.settings.time_zone)), "")
    print(say("demo.others", manager=cast.manager, admin=cast.admin))
    print(console_sentences(language)("demo.hint"))
    if open_home().org != DEMO_ORG:
        print(say("demo.beside_real_data"))
