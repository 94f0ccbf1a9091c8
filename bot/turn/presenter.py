"""A turn as a whole message, with its buttons: when it is first sent, shared, or drawn again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from adapters.chat.delivery import Address
from adapters.chat.messages import Button, Buttons, Note, Part, Reply, shorten
from bot.people.audience import reply_place
from bot.people.words import sentences
from bot.turn.chats import Chats
from bot.turn.hooks import Hooks
from bot.turn.replies import MAX_QUOTE, Cards, body
from bot.turn.store import Turn


@dataclass(frozen=True)
class Presenter:
    chats: Chats
    cards: Sequence[Cards]
    hooks: list[Hooks] = field(default_factory=list)

    def finished(self, turn: Turn) -> Reply:
        say, answer = sentences(turn.language), turn.answer
        asked = [Note(say("you_asked", question=shorten(turn.message.text, MAX_QUOTE)))]
        choices = [Button(each.label, "choose", f"{turn.id}:{n}") for n, each in enumerate(answer.choices)]
        actions = _show_sql(turn)
        if (
            turn.audience.shareable
            and answer.answered_by != "none"
            and (answer.listings or not answer.choices)
        ):
            actions.append(Button(say("buttons.share"), "share", turn.id))
        actions += (button for each in self.hooks for button in each.under_answer(turn))
        return Reply.of(
            *(asked if turn.audience.diverted else []),
            *self.body(turn),
            *_buttons(choices),
            *([Note(turn.footer)] if turn.footer else []),
            *_buttons(actions),
        )

    def shared(self, turn: Turn) -> Reply:
        question = shorten(turn.message.text, MAX_QUOTE)
        return Reply.of(
            Note(sentences(turn.language)("shared_by", name=turn.asker, question=question)),
            *self.body(turn),
            *([Note(turn.footer)] if turn.footer else []),
            *_buttons(_show_sql(turn)),
        )

    def body(self, turn: Turn) -> list[Part]:
        return list(body(turn.answer, turn.currency, sentences(turn.language), self.cards))

    def as_it_stands(self, turn: Turn) -> Turn:
        """With what has been decided on its cards since, say. It blocks."""
        for each in self.hooks:
            turn = each.as_it_stands(turn)
        return turn

    async def redraw(self, turn: Turn) -> None:
        async def at(address: Address, present: Callable[[Turn], Reply]) -> None:
            await self.chats.redraw(address, present(turn), lambda: present(self.as_it_stands(turn)))

        await at(Address(turn.audience.scope.org, turn.message.key, turn.audience.destination), self.finished)
        if turn.audience.shareable and turn.answer.proposals:
            await at(shared_at(turn), self.shared)


def shared_at(turn: Turn) -> Address:
    return Address(turn.audience.scope.org, turn.id, reply_place(turn.message), turn.message.sender, "share")


def _show_sql(turn: Turn) -> list[Button]:
    label = sentences(turn.language)("buttons.show_sql")
    return [Button(label, "show_sql", turn.id)] if turn.answer.listings else []


def _buttons(buttons: Sequence[Button]) -> list[Part]:
    return [Buttons(tuple(buttons))] if buttons else []
