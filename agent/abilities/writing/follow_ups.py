"""A request for a follow-up to one customer, and the plain email that needs no model."""

from datetime import date
from typing import Any

from agent.abilities.writing import FOLDER, sentences
from agent.abilities.writing.draft import Draft
from agent.conversation.ability import Asked
from agent.conversation.artifact import Letter
from agent.conversation.events import Asker, Listing
from agent.crm.customers import surely_named
from agent.crm.lookup import Lookup
from agent.crm.reader import Crm
from agent.intents.matcher import Matcher
from agent.questions.phrase_ability import just_discussed, means_them
from agent.questions.records import Records, as_named
from agent.questions.references import shortened
from agent.questions.request import Named
from agent.text.display import as_text
from agent.text.language import Language

_PHRASES = Matcher(FOLDER, longest=200)
_MAX_SUMMARY = 300


def follow_up_question(customer_id: str, name: str, language: Language) -> str:
    """The request for a follow-up to exactly this customer, whatever its name says."""
    tag = Named("customer", customer_id, name).tag
    return sentences(language)("follow_up.question", name=shortened(name), tag=tag)


def customers_meant(asked: Asked, crm: Crm) -> list[Named] | None:
    """None unless the whole message asks for a follow-up."""
    request, asker = _PHRASES.match(asked.question.text), asked.asker
    if not request:
        return None
    if tag := request.slots.get("tag"):
        return Records(crm, asker).customers_tagged(tag.lower())
    if means_them(typed := request.slots["customer"]):
        return just_discussed(asked, Records(crm, asker)) or None
    return as_named("customer", surely_named(crm, asker.scope, typed)) or None


def plain_follow_up(customer: Named, crm: Crm, asker: Asker) -> Draft:
    """The email has only what the customer already knows. What the rep should know goes in the notes."""
    say, lookup = sentences(asker.language), Lookup(crm, asker.scope, asker.today)

    def first(table: str, columns: str, order: str, where: str = "", **equal: object) -> dict[str, Any]:
        """Its cells that are not empty."""
        rows = lookup.select(table, columns, order, 1, where, customer_id=customer.id, **equal)
        return {column: cell for row in rows for column, cell in row.items() if cell}

    not_only_booked = "started_at < DATE(:today, '+1 day')" * lookup.has("conversations", "started_at")
    call = first("conversations", "started_at contact_id summary", "started_at DESC", not_only_booked)
    deal = first("opportunities", "product next_step", "amount DESC", status="open")
    contact = first("contacts", "name", "name", id=call["contact_id"]) if "contact_id" in call else {}
    contact = contact or first("contacts", "name", "is_decision_maker DESC")
    day = str(call.get("started_at", ""))[:10]
    topic = say("follow_up.product", product=deal["product"]) if "product" in deal else say("follow_up.topic")
    content = say(
        "follow_up.email",
        contact=as_text(contact.get("name") or say("follow_up.no_contact")),
        thanks=say("follow_up.thanks", day=date.fromisoformat(day)) + say.entry("space") if day else "",
        topic=as_text(topic),
        sender=as_text(asker.person.name),
    )
    notes = (
        say(f"follow_up.{column}", text=shortened(str(record[column]), _MAX_SUMMARY))
        for record, column in ((call, "summary"), (deal, "next_step"))
        if column in record
    )
    sources = tuple(Listing(result, shown=False) for result in lookup.results)
    letter = Letter("email", customer.id, customer=customer.name)
    return Draft(say("follow_up.title", customer=customer.name), content, sources, tuple(notes), letter)
