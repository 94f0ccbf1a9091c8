"""Calls in a conversation: a brief, coaching and search with no model, and two tools for one."""

from dataclasses import replace
from pathlib import Path

from agent.abilities.calls.brief import brief
from agent.abilities.calls.reader import Among, coming_meetings, latest_calls, latest_transcribed, noted
from agent.abilities.calls.remarks import promises, remarks
from agent.abilities.calls.review import coaching
from agent.abilities.calls.topics import may_be_meant
from agent.conversation.ability import Tools
from agent.conversation.documents import KnowledgeSource
from agent.conversation.events import Answer, Choice
from agent.crm.reader import Crm
from agent.intents.imperatives import is_no_name
from agent.questions import SavedQuestions
from agent.questions.choices import MAX_CHOICES
from agent.questions.periods import Calendar
from agent.questions.phrase_ability import NotUnderstood, PhraseAbility, Request, Unsure, Which
from agent.questions.records import Records
from agent.questions.request import Named
from agent.text.display import as_text, paragraphs


class Calls(PhraseAbility):
    folder = Path(__file__).parent

    def __init__(self, crm: Crm, saved: SavedQuestions, documents: KnowledgeSource) -> None:
        super().__init__(crm)
        self._saved, self._documents = saved, documents

    def tools(self) -> Tools:
        from agent.abilities.calls.tools import get_conversation_content, search_conversations

        return get_conversation_content, search_conversations

    def respond(self, request: Request) -> Answer:
        if request.intent == "recap":
            raise Unsure(_recap(request))  # a model can read the whole transcript
        if request.intent == "promised":
            raise Unsure(promises(request, _among(request)))
        return {"brief": self._brief, "coaching": _coach}.get(request.intent, remarks)(request)

    def _brief(self, request: Request) -> Answer:
        customer = request.customer() or _to_be_met(request)
        return brief(customer, request.lookup, request.asked.asker, self._saved, self._documents, request.say)


def _to_be_met(request: Request) -> Named:
    """Where no name is given: the customer of the asker's planned meetings, or a choice among them."""
    asker, say = request.asked.asker, request.say
    records = Records(request.lookup.crm, asker)
    soonest: dict[Named, str] = {}
    for meeting in coming_meetings(request.lookup, MAX_CHOICES, owner_id=asker.person.id):
        for customer in records.with_value("customer", "id", meeting.customer_id):
            soonest.setdefault(customer, meeting.when)
    if not soonest:
        raise Unsure(Answer(say("brief.with_whom"), "none"))
    first = min(soonest.values())[:10]
    if len(soonest) > 1 or not may_be_meant(first, request.asked.question.text, Calendar(asker.today)):
        choices = [
            Choice(f"{when} {each.name}", say("ask_again.brief", customer=f"{each.name[:100]} {each.tag}"))
            for each, when in soonest.items()
        ]
        raise Which(say("brief.which_meeting"), choices)
    (customer,) = soonest
    request.notes += (say("brief.only_planned", name=customer.name),)
    request.follow_up = {"customer": customer.id}
    return customer


def _among(request: Request) -> Among:
    owner_id, slots = _whose(request), request.slots
    whose = "mine" if "me" in slots else "someones" if owner_id else "anyones"
    slots["whose"] = request.say(f"coaching.{whose}", name=slots.get("person"))  # for a choice to ask again
    customer = request.customer()
    return Among(customer_id=customer.id if customer else None, owner_id=owner_id)


def _coach(request: Request) -> Answer:
    among = _among(request)
    if calls := latest_calls(request.lookup, among, limit=1):
        last = calls[0]
        is_scored = noted(request.lookup, "skill_evaluations", calls, "score", "skill")
        call = last if is_scored else next(iter(latest_transcribed(request.lookup, among, limit=1)), last)
        answer = coaching(call, request.lookup, request.say)
        passed_over = request.say("coaching.only_logged", call=as_text(last.title(request.say)))
        return answer if call == last else replace(answer, text=paragraphs(passed_over, answer.text))
    return Answer(
        request.say("coaching.no_own_call" if "me" in request.slots else "coaching.no_call"), "saved question"
    )


def _recap(request: Request) -> Answer:
    """Asked what a contact said, it is no answer unless it quotes them."""
    answer, contact = _coach(request), request.contact.casefold().split()[:1]
    if contact and not any(contact[0] in each.where.casefold() for each in answer.citations):
        raise NotUnderstood
    return answer


def _whose(request: Request) -> str | None:
    """A manager's "my last call" is their own, though "my deals" are the team's."""
    asker = request.asked.asker
    if not (typed := request.slots.get("person")):
        return asker.person.id if "me" in request.slots else None
    people = Records(request.lookup.crm, asker).people.exactly(typed)
    if len(people) == 1:
        return people[0].id
    if not people and is_no_name(typed):
        raise NotUnderstood
    if people or "customer" in request.slots:
        raise Unsure(Answer(request.say("coaching.whose", name=as_text(typed)), "none"))
    request.slots["customer"] = typed  # "Acme's last call"
    return None
