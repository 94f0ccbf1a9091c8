"""The Edit button, and the form that it opens."""

from functools import partial

from adapters.chat.messages import Button
from agent.abilities.updates.ability import Updates
from agent.questions.selection import record_shown
from bot.features.forms.sheet import sentences
from bot.turn.feature import Feature, Services
from bot.turn.hooks import Hooks
from bot.turn.store import Turn


def hooks(services: Services) -> Hooks:
    from bot.features.forms.presses import SUBMIT, Forms
    from bot.features.forms.submissions import Submissions
    from bot.features.updates.posted_cards import PostedCards

    updates = services.assistant.ability(Updates)
    posted = PostedCards(updates.approvals, services.turns, services.presenter)
    forms = Forms(updates, posted, Submissions(updates, posted, services.conversations))
    return Hooks(
        buttons={"edit": forms.open, "edit_proposal": forms.open, SUBMIT: forms.submit},
        under_answer=partial(_edit_button, updates),
    )


def _edit_button(updates: Updates, turn: Turn) -> list[Button]:
    is_offered = record_shown(turn.answer) and not updates.is_read_only
    return [Button(sentences(turn.language)("edit"), "edit", turn.id)] if is_offered else []


FEATURE = Feature(hooks=hooks)
