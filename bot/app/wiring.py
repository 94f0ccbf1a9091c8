"""Joins one organisation's stores, the steps of a turn and the features' hooks."""

from collections.abc import Sequence
from concurrent.futures import Executor
from datetime import date
from functools import cache, partial

from adapters.chat.platform import Platform
from agent.assistant import Assistant
from agent.intents.matcher import Matcher
from bot.app.features import features, folders
from bot.home import Home
from bot.inbox.store import Inbox
from bot.people import words
from bot.people.allowance import Allowance
from bot.people.audience import Audiences
from bot.people.conversations import Conversations
from bot.turn.answer import Answerer
from bot.turn.attempts import Attempts
from bot.turn.chats import Chats
from bot.turn.clicks import Clicks
from bot.turn.commands import Commands
from bot.turn.edits import Edits
from bot.turn.feature import Services
from bot.turn.hooks import Hooks
from bot.turn.presenter import Presenter
from bot.turn.request import identify
from bot.turn.responder import Responder
from bot.turn.stops import Stops
from bot.turn.store import Turns


@cache
def command_phrases() -> Matcher:
    return Matcher(words.FOLDER, *folders(), section="commands")


def services_of(
    home: Home,
    assistant: Assistant,
    platforms: Sequence[Platform],
    inbox: Inbox,
    arrivals: Executor,
    day: date | None,
) -> Services:
    records = home.records
    chats = Chats(records, platforms, home.directory, arrivals)
    return Services(
        home,
        assistant,
        chats,
        Audiences(records, home.settings.private_answers),
        Conversations(records),
        inbox,
        Stops(inbox, chats.outbox),
        Turns(records),
        Presenter(chats, [each.cards for each in features()]),
        command_phrases(),
        day,
    )


def join_features(services: Services) -> list[Hooks]:
    """Hooks redraw answers, and answers are drawn with the hooks, so the presenter is given them last."""
    services.presenter.hooks.extend(each.hooks(services) for each in features())
    return services.presenter.hooks


def steps_of(services: Services, hooks: Sequence[Hooks]) -> Attempts:
    home, settings, assistant, presenter = (
        services.home,
        services.home.settings,
        services.assistant,
        services.presenter,
    )
    conversations, inbox, stops, turns = (
        services.conversations,
        services.inbox,
        services.stops,
        services.turns,
    )
    allowance = Allowance(home.records, settings.questions_per_minute, settings.daily_tokens)
    responder = Responder(
        partial(identify, services.chats, settings, services.day),
        services.audiences,
        Edits(turns, conversations, inbox, hooks),
        Commands(services.commands, assistant, services.audiences, conversations, stops, hooks),
        Answerer(
            assistant,
            allowance,
            conversations,
            inbox,
            stops,
            turns,
            presenter,
            hooks,
            lambda: home.crm.organisation(home.org),
            settings.time_zone,
        ),
        presenter,
        hooks,
        settings.question_characters,
    )
    return Attempts(responder, Clicks(stops, turns, presenter, hooks), inbox, services.chats)
