"""`ask`, `chat` and `sql`: the CRM as one person sees it in a DM."""

import secrets
from typing import Annotated

import typer

from agent.core.errors import InputRefused
from bot.app.features import features
from bot.command_line import (
    As,
    Day,
    Json,
    active_person,
    asker_named,
    audit,
    open_home,
    print_json,
    print_table,
)


def ask(
    question: str,
    person: As,
    thread: Annotated[
        str | None, typer.Option(metavar="ID", help="Continue the conversation of this name.")
    ] = None,
    day: Day = None,
    as_json: Json = False,
) -> None:
    """Ask one question."""
    import asyncio

    from rich.console import Console

    from adapters.chat.messages import Note, Reply
    from adapters.terminal.platform import save_files
    from adapters.terminal.screen import draw
    from agent.conversation.events import Answer, Question
    from bot.app.assistant import open_assistant
    from bot.features.updates.cards import by_command
    from bot.people.words import sentences
    from bot.state.audit import COMMAND_LINE
    from bot.turn import replies

    home = open_home()
    if not question.strip() or len(question) > home.settings.question_characters:
        raise InputRefused(f"Give a question of 1 to {home.settings.question_characters:,} characters.")
    question = question.encode(errors="replace").decode()
    asker = asker_named(home, person, day, question)
    who, question_id = asker.person, secrets.token_hex(8)
    asked = Question(question_id, f"cli:{who.id}:{thread or question_id}", question)

    async def run() -> Answer:
        async with open_assistant(home) as assistant:
            return await assistant.ask(asked, asker)

    answer = asyncio.run(run())
    home.audit.question(who, COMMAND_LINE, asked, answer)

    say, organisation = sentences(asker.language), home.crm.organisation(home.org)
    reply = Reply.of(*replies.body(answer, organisation.currency, say, [each.cards for each in features()]))
    if as_json:
        print_json(replies.as_json(answer, save_files(reply, home.files)))
        return
    scope = replies.scope_in_words(who, asker.scope, None, say)
    footer = replies.footer(answer, scope, organisation, asker.today, home.settings.time_zone, say)
    choices = (f"{number}. {choice.label}" for number, choice in enumerate(answer.choices, 1))
    commands = (by_command(each, who, asker.language) for each in answer.proposals)
    Console().print(
        draw(Reply.of(*reply.parts, *(Note(line) for line in (*choices, *commands, footer) if line)))
    )
    for path in save_files(reply, home.files):
        print(path)


def chat(person: As, day: Day = None) -> None:
    """Chat in the terminal."""
    from bot.app.terminal import converse

    home = open_home()
    converse(home, active_person(home.directory(), person), day)


def sql(statement: str, person: As, day: Day = None, as_json: Json = False) -> None:
    """Run one SELECT over the rows that a person may see."""
    home = open_home()
    directory = home.directory()
    who = active_person(directory, person)
    result = None
    try:
        result = home.crm.query(statement, directory.scope_of(who), home.today(day))
    finally:
        ran = {"sql": result.sql, "rows": len(result.rows)} if result else {"sql": statement, "rows": None}
        audit(home, "sql", who, queries=[ran])
    if as_json:
        print_json({"columns": result.columns, "rows": result.rows, "truncated": result.truncated})
        return

    from agent.text.display import cell_text

    print_table(result.columns, [list(map(cell_text, result.columns, row)) for row in result.rows])
    cut = " (cut at the limit; narrow the query for the rest)" if result.truncated else ""
    print(f"{len(result.rows):,} {'row' if len(result.rows) == 1 else 'rows'}{cut}")
