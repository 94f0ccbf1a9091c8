"""A change to one deal, as the command line gives it."""

import secrets
from collections.abc import Sequence

from agent.abilities.updates.drafts import Draft
from agent.abilities.updates.editing.fields import Editable
from agent.abilities.updates.phrases.subjects import Subjects
from agent.conversation.ability import Asked
from agent.conversation.events import Answer, Asker, Question
from agent.conversation.proposal import Key
from agent.conversation.threads import Thread
from agent.core.errors import InputRefused
from agent.text.language import agent_sentences
from bot.command_line import printable
from bot.features.updates.feature import open_updates
from bot.home import Home
from bot.state.audit import COMMAND_LINE

_MOST_NAMED = 10


def propose_typed(home: Home, asker: Asker, deal: str, settings: Sequence[str]) -> Answer:
    deal, *settings = (each.encode(errors="replace").decode() for each in (deal, *settings))
    question_id, updates = secrets.token_hex(8), open_updates(home)
    question = Question(question_id, f"cli:{asker.person.id}:{question_id}", f"{deal}: {'; '.join(settings)}")
    draft, answer = updates.draft(asker, question.ran), None
    try:
        draft.fill([_deal(draft, deal.strip())], _typed(draft, settings))
        asked = Asked(question, asker, Thread.open(home.state, asker, question.thread))
        text = agent_sentences(asker.language)("review")
        answer = Answer(text, "saved question", proposals=(updates.keep(asked, draft),))
    finally:
        home.audit.question(asker.person, COMMAND_LINE, question, answer)
    return answer


def _deal(draft: Draft, words: str) -> Key:
    """A script cannot be asked which, so only a sure name will do."""
    if draft.records.get(("opportunities", words)):
        return "opportunities", words
    found = Subjects(draft.records, draft.asker).find(words, ["opportunities"]) if words else []
    if not found:
        raise InputRefused(f"{draft.asker.person.name} can see no deal {words!r}. Give its name or its id.")
    if found[1:] or not found[0].is_sure:
        listed = printable("; ".join(f"{each.name} ({each.key[1]})" for each in found[:_MOST_NAMED]))
        raise InputRefused(f"{words!r} is not one open deal. Give the name or the id of one: {listed}.")
    return found[0].key


def _typed(draft: Draft, settings: Sequence[str]) -> dict[Editable, str]:
    typed: dict[Editable, str] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not (equals and name.strip()):
            raise InputRefused(f"{setting!r} is not FIELD=VALUE. Write it as --set amount=50000.")
        if (field := draft.fields.one(name.strip(), ["opportunities"])) in typed:
            raise InputRefused(f"{field.label} is set twice. Give it once.")
        typed[field] = value
    return typed
