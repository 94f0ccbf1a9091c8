"""An ability that answers with no model when the whole message is one of its phrasings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Unpack

from agent.conversation.ability import Ability, Asked
from agent.conversation.events import Answer, Choice, FollowUp, Listing
from agent.crm.customers import find_customers, spelling
from agent.crm.lookup import Lookup, NotInCatalog
from agent.crm.reader import Crm
from agent.intents.imperatives import asks_for_more, is_no_name
from agent.intents.matcher import Matcher
from agent.questions import MAX_QUESTION
from agent.questions.choices import MAX_CHOICES, labelled, which
from agent.questions.library import FOLDER as SAVED
from agent.questions.picks import pick_in, picks_a_choice
from agent.questions.records import Records, as_named
from agent.questions.request import Named
from agent.text.display import as_text
from agent.text.language import BESIDE_HAN, Sentences

_NAMES = ("customer", "person")  # slots
_THEM = re.compile(r"(?i)them|they|their|(?:this|that|the) (?:customer|client)|他们|(?:这个?|那个|该)?客户")


class Unsure(Exception):
    """A model may do better. Where there is none, this is the answer."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer


class NotUnderstood(Exception):
    """The message only looked like the phrasing."""


class Which(Exception):
    """Several records fit."""

    def __init__(self, text: str, choices: Sequence[Choice], **follow_up: Unpack[FollowUp]) -> None:
        self.answer = Answer(
            text, "saved question", choices=tuple(choices[:MAX_CHOICES]), follow_up=follow_up
        )


@dataclass
class Request:
    """A message that fits a phrasing, and the means to answer it."""

    intent: str
    slots: dict[str, str]
    asked: Asked
    lookup: Lookup
    say: Sentences
    notes: tuple[str, ...] = ()
    follow_up: FollowUp = field(default_factory=lambda: FollowUp())
    contact: str = ""  # the name of a person, if that is how `customer` found their company
    _contacts: dict[str, list[str]] = field(default_factory=dict)  # who has that name, by customer

    def is_a_colleague(self, typed: str) -> bool:
        return bool(typed and Records(self.lookup.crm, self.asked.asker).people.exactly(typed))

    def customer(self) -> Named | None:
        """The one in the `customer` slot. A choice asks again in the words of `ask_again.<intent>`."""
        if not (typed := self.slots.get("customer")):
            return None
        shared, records = Sentences(SAVED, self.say.language), Records(self.lookup.crm, self.asked.asker)
        found = self._customers(typed, records)
        if not found and self.is_a_colleague(typed):
            raise NotUnderstood
        if not found:
            raise Unsure(Answer(self.say("no_customer", name=as_text(typed)), "none"))
        if not found[1:]:
            if not (means_them(typed) or "#" in typed or spelling(typed) in spelling(found[0].name)):
                contacts = shared.entry("list_comma").join(self._contacts.get(found[0].id, ()))
                form = "guessed_contact" if contacts else "guessed"
                self.notes += (shared(form, typed=typed, name=found[0].name, contact=contacts),)
            self.follow_up = {"customer": found[0].id}
            return found[0]
        choices = []
        for each, label in labelled(found, records).items():
            slots = self.slots | {"customer": f"{each.name[:100]} {each.tag}"}
            choices.append(Choice(label, self.say(f"ask_again.{self.intent}", **slots)))
        raise Which(which(typed, found, shared), choices)

    def _customers(self, typed: str, records: Records) -> list[Named]:
        if tag := re.search(r"#[0-9a-f]{6}$", typed):
            return records.customers_tagged(tag[0])
        if means_them(typed):
            return just_discussed(self.asked, records)
        found = as_named("customer", find_customers(self.lookup.crm, self.lookup.scope, typed))
        return found or self._employers(typed, records)

    def _employers(self, typed: str, records: Records) -> list[Named]:
        """People meet "Dana Reyes", "Dana" or "Dana at Acme"."""
        lookup = self.lookup
        if at := re.fullmatch(
            r"(?i)(\S+(?: \S+)?) (?:at|from) (.+)|(.+)的(\w{1,3})(?:总|经理|主任|老师)", typed
        ):
            self.contact = at[1] or at[4]
            return as_named("customer", find_customers(lookup.crm, lookup.scope, at[2] or at[3]))
        if not lookup.has("contacts", "name", "customer_id"):
            return []
        sql = """SELECT DISTINCT customer_id, name FROM contacts
            WHERE LOWER(name) = LOWER(:name) OR LOWER(name) LIKE LOWER(:first_name)"""
        rows = lookup.rows(sql, name=typed, first_name=f"{typed} %" if typed.isalpha() else "")
        self.contact = typed
        for row in rows:
            self._contacts.setdefault(str(row["customer_id"]), []).append(row["name"])
        ids = list(self._contacts)[: MAX_CHOICES + 1]
        return [each for customer_id in ids for each in records.with_value("customer", "id", customer_id)]


class PhraseAbility(Ability):
    """`folder` holds its sentences and its phrases."""

    folder: Path

    def __init__(self, crm: Crm) -> None:
        self.crm = crm
        self._phrases = Matcher(self.folder, questions=True, longest=MAX_QUESTION)

    def respond(self, request: Request) -> Answer:
        raise NotImplementedError

    def answer(self, asked: Asked) -> Answer | None:
        return next((answer for answer, is_sure in self._attempts(asked) if is_sure), None)

    def answer_unaided(self, asked: Asked) -> Answer | None:
        return next((answer for answer, _ in self._attempts(asked)), None)

    def _attempts(self, asked: Asked) -> Iterator[tuple[Answer, bool]]:
        asker, say = asked.asker, Sentences(self.folder, asked.asker.language)
        for found in self._phrases.matches(meant(asked)):
            slots = {slot: BESIDE_HAN.sub("", words) for slot, words in found.slots.items()}
            request = Request(found.name, slots, asked, Lookup(self.crm, asker.scope, asker.today), say)
            is_sure = True
            try:
                answer = self.respond(request)
            except NotUnderstood:
                continue
            except (Unsure, Which) as doubt:
                answer, is_sure = doubt.answer, isinstance(doubt, Which)
            except NotInCatalog as off:  # the model may find it under another name
                answer, is_sure = Answer(say("off", lacking=as_text(off.lacking)), "none"), False
            if not is_sure and any(map(asks_for_more, slots.values())):
                continue  # it failed for having taken a second request for part of a name
            if answer.answered_by == "none" and any(is_no_name(slots.get(each, "")) for each in _NAMES):
                continue
            read = (Listing(result, shown=False) for result in request.lookup.results)
            listings = (*read, *answer.listings) if answer.answered_by != "none" else ()
            notes, follow_up = (*request.notes, *answer.notes), answer.follow_up | request.follow_up
            yield replace(answer, listings=listings, notes=notes, follow_up=follow_up), is_sure


def means_them(typed: str) -> bool:
    return bool(_THEM.fullmatch(typed))


def just_discussed(asked: Asked, records: Records) -> list[Named]:
    """The customer that the last answer was about, if they are still in Scope."""
    follow_up = asked.previous.follow_up if asked.previous else FollowUp()
    named = (
        each["id"] for each in follow_up.get("request", {}).get("named", ()) if each["slot"] == "customer"
    )
    customer_id = follow_up.get("customer") or next(named, None)
    return records.with_value("customer", "id", customer_id) if customer_id else []


def meant(asked: Asked) -> str:
    """After a list of choices, "the second one" asks what that choice does."""
    text, previous = asked.question.text, asked.previous
    pick = pick_in(text) if previous and previous.choices and len(text) <= MAX_QUESTION else None
    if not (previous and pick and picks_a_choice(pick, previous)):
        return text
    index = pick.index_in(len(previous.choices))
    return text if index is None else previous.choices[index].question
