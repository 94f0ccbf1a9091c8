"""One question in its thread: a pick from the last answer, a follow-up, or a question of its own."""

from dataclasses import replace

from agent.conversation.events import Answer, FollowUp
from agent.core.scope import Scope
from agent.crm.customers import spelling
from agent.intents.matcher import Matcher
from agent.intents.tokens import tidy
from agent.questions.answers import Answering
from agent.questions.choices import ask_which, ask_which_field, ask_which_period, other_readings
from agent.questions.grammar.combination import DEALS, EXPECTED, STAGE
from agent.questions.grammar.composed import Composed
from agent.questions.grammar.named import combination_of, id_of
from agent.questions.library import FOLDER
from agent.questions.parser import (
    Ambiguous,
    NotFound,
    Outcome,
    Understanding,
    Understood,
    WhichField,
    WhichPeriod,
)
from agent.questions.periods import Period
from agent.questions.picks import Pick, Row, pick_in, picks_a_choice, rows_of
from agent.questions.queries import Queries
from agent.questions.references import shortened
from agent.questions.request import Named, Request, Slot
from agent.text.display import as_text

_PHRASES = Matcher(FOLDER, section="before_parsing")
_WHY = "risk_reasons"
_OPENS: dict[Slot, str] = {
    "opportunity": "deal_at_a_glance",
    "customer": "customer_at_a_glance",
    "person": "scorecard",
}


class Turn:
    def __init__(self, answering: Answering, previous: Answer | None = None) -> None:
        self._answering, self._previous = answering, previous
        self._asker, self._library = answering.asker, answering.library
        self._records, self._say = answering.records, answering.say

    def answer(self, text: str) -> Answer | None:
        if self._previous and (pick := pick_in(text)) and (picked := self._picked(pick, self._previous)):
            return picked
        if pressed := _PHRASES.match(text, "why"):  # its name is not read as words, so it can be anything
            return self._respond(self._why_tagged(**pressed.slots))
        if acknowledged := _PHRASES.match(text, "acknowledged"):
            text = acknowledged.slots["text"]
        return self._respond(self._understand(text))

    def open_deals(self, text: str) -> Answer | None:
        """The list that the words ask for, less the closed deals if they name no status."""
        outcome = self._understand(text)
        if not isinstance(outcome, Understood) or not isinstance(
            asked := self._library[outcome.request.question], Composed
        ):
            return None
        it, request = asked.combination, outcome.request
        if it.table != DEALS or it.measure != "list" or request.against or (it.order and not request.count):
            return None
        if it.status == "all":
            dated = it.dated or (EXPECTED if request.period else None)
            outcome = replace(
                outcome,
                request=replace(request, question=id_of(it.changed(status="open", dated=dated))),
                others=(),
            )
        return self._respond(outcome)

    def queries_for(self, text: str) -> Queries | None:
        outcome = self._understand(text)
        return self._answering.queries(outcome.request) if isinstance(outcome, Understood) else None

    def _understand(self, text: str) -> Outcome | None:
        calendar, earlier = self._answering.calendar, self._earlier()
        return Understanding(self._library, self._records, calendar, earlier, bool(self._previous)).of(text)

    def _earlier(self) -> Request | None:
        """What was asked in a wider Scope, or of a question since removed, is forgotten."""
        stored = self._previous.follow_up if self._previous else FollowUp()
        scope, owners = self._asker.scope, stored.get("owners", ())
        if "request" not in stored or not scope.covers(Scope.from_listed(scope.org, owners)):
            return None
        request = Request.from_json(stored["request"])
        return request if request.question in self._library else None

    def _respond(self, outcome: Outcome | None) -> Answer | None:
        if outcome and self._asker.scope.owners == frozenset():
            return Answer(self._say("empty_scope"), "none")
        match outcome:
            case NotFound(typed):
                return Answer(self._say("not_found", name=as_text(typed)), "none")
            case Ambiguous():
                return ask_which(outcome, self._answering)
            case WhichField(readings):
                return ask_which_field(readings, self._answering)
            case WhichPeriod(readings):
                return ask_which_period(readings, self._answering)
            case Understood(request, guess, others) if queries := self._answering.queries(request):
                answer, _ = self._answering.answer(queries)
                notes = (self._say("guessed", typed=guess[0], name=guess[1]),) if guess else ()
                stored = replace(request, period=queries.request.period).to_json()
                follow_up: FollowUp = {"owners": self._asker.scope.listed, "request": stored}
                if queries.question.chart and not request.against:
                    follow_up["chart"] = True
                if request.question == _WHY and self._previous:
                    follow_up |= {"rows": _rows_to_explain(self._previous), "why": True}
                answer = replace(answer, notes=notes + answer.notes, follow_up=follow_up)
                return other_readings(answer, others, self._answering)
        return None

    def _picked(self, pick: Pick, previous: Answer) -> Answer | None:
        if pick.asks in ("why", "why at risk") or (previous.follow_up.get("why") and not pick.asks):
            return self._explained(pick, previous)
        if picks_a_choice(pick, previous):
            index = pick.index_in(len(previous.choices))
            if index is None:
                return Answer(self._say("no_such_place"), "none", choices=previous.choices)
            return Turn(self._answering).answer(previous.choices[index].question)
        rows = rows_of(previous)
        if pick.is_bare or not rows or (pick.place == -1 and len(rows) > 10):
            return None  # a long table is shown in part, so its last row is in doubt
        index = pick.index_in(len(rows))
        if index is None:
            return Answer(self._say("no_such_place"), "none", follow_up={**previous.follow_up, "rows": rows})
        answer = self._respond(self._opened(rows[index], pick))
        return answer and replace(answer, follow_up={**answer.follow_up, "rows": rows})

    def _explained(self, pick: Pick, previous: Answer) -> Answer | None:
        rows = _rows_to_explain(previous)
        if not rows or pick.noun not in (None, "customer") or (pick.place == -1 and len(rows) > 10):
            return None
        carried_on: FollowUp = {**previous.follow_up, "rows": rows, "why": True}
        index = pick.index_in(len(rows))
        if index is None:
            return Answer(self._say("no_such_place"), "none", follow_up=carried_on)
        names = [(column, value) for slot, column, value in rows[index] if slot == "customer"]
        is_a_deal = any(slot == "opportunity" for slot, _, _ in rows[index])
        if not names or (is_a_deal and pick.asks != "why at risk"):
            return None  # of a lost deal, "why the second one?" asks something else
        column, value = names[0]
        found = self._records.with_value("customer", column, value)
        if not found:
            is_hidden = column == "id"  # a name in the model's table may not be a customer's at all
            return Answer(self._say("risk.not_visible"), "none", follow_up=carried_on) if is_hidden else None
        request = Request(_WHY, {"customer": found[0]})
        if (earlier := self._earlier()) and "person" in self._library[earlier.question].takes:
            # A list of one person's risks is explained from the same records.
            request = Request(_WHY, {**earlier.named, **request.named}, audience=earlier.audience)
        return self._respond(Ambiguous(request, value, tuple(found)) if found[1:] else Understood(request))

    def _why_tagged(self, tag: str, name: str = "") -> Understood | NotFound:
        """The name only breaks a tie, so a customer that has been renamed is still found."""
        found = self._records.customers_tagged(tag.lower())
        found.sort(key=lambda each: spelling(tidy(shortened(each.name))) != spelling(name))
        return Understood(Request(_WHY, {"customer": found[0]})) if found else NotFound(name)

    def _opened(self, row: Row, pick: Pick) -> Understood | Ambiguous | None:
        """The record is looked up afresh, so one that has since left the Scope stays shut."""
        earlier = self._earlier()
        it = combination_of(earlier.question) if earlier else None
        if earlier and it and (it.status, it.groups) == ("open", (STAGE,)) and row and not pick.noun:
            named: dict[Slot, Named] = {**earlier.named, "stage": Named("stage", row[0][2], row[0][2])}
            deals = id_of(it.changed(measure="list", groups=(), order=None))
            return Understood(replace(earlier, question=deals, named=named, count=None, against=None))
        for slot, question in _OPENS.items():
            for kind, column, value in row if pick.noun in (None, slot) else ():
                if kind == slot and (found := self._records.with_value(slot, column, value)):
                    period = self._looked_back_on(earlier) if slot == "person" else None
                    request = Request(question, {slot: found[0]}, period)
                    return Ambiguous(request, value, tuple(found)) if len(found) > 1 else Understood(request)
        return None

    def _looked_back_on(self, earlier: Request | None) -> Period | None:
        queries = earlier and self._answering.queries(earlier)
        return earlier.period if earlier and queries and not queries.question.due else None


def _rows_to_explain(previous: Answer) -> list[Row]:
    """The list that a card was opened from comes before the card's own table of deals."""
    return list(previous.follow_up.get("rows") or rows_of(previous))
