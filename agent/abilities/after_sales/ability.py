"""Orders and returns in a conversation, with no model or as a tool."""

from dataclasses import replace

from agent.abilities.after_sales.orders import Order, of_customer, shown_in, with_ids
from agent.abilities.after_sales.returns import FOLDER, find_policy, judge
from agent.conversation.ability import Tools
from agent.conversation.documents import KnowledgeSource, excerpt
from agent.conversation.events import Answer, Choice, Summary
from agent.crm.reader import Crm
from agent.questions.choices import MAX_CHOICES
from agent.questions.phrase_ability import PhraseAbility, Request, Unsure, Which
from agent.questions.picks import pick_in
from agent.text.display import as_text, money, number


class AfterSales(PhraseAbility):
    folder = FOLDER

    def __init__(self, crm: Crm, documents: KnowledgeSource, return_days: int) -> None:
        super().__init__(crm)
        self._documents, self._days = documents, return_days

    def tools(self) -> Tools:
        from agent.abilities.after_sales.tools import return_tool

        return [return_tool(self._documents, self._days)]

    def respond(self, request: Request) -> Answer:
        order, say, asker = _the_order(request), request.say, request.asked.asker
        status = say.entry("statuses").get(order.status, order.status)
        currency = self.crm.organisation(asker.scope.org).currency
        facts = {
            "product": order.product,
            "quantity": order.quantity and number(order.quantity),
            "amount": order.amount is not None and money(order.amount, currency),
            "status": status,
            "ordered_on": order.ordered_on,
            "delivered_on": order.delivered_on,
        }
        card = Summary(
            say("order", order=order.id),
            order.customer or "",
            tuple((say(f"facts.{fact}"), str(value)) for fact, value in facts.items() if value),
        )
        text = say(
            "found_with_status" if status else "found", order=as_text(order.id), status=as_text(status)
        )
        answer = Answer(text, "saved question", summary=card, follow_up={"orders": [order.id]})
        if request.intent == "look_up":
            return answer

        text = judge(order, self._days, asker.today).in_words(asker.today, say)
        policy = find_policy(self._documents, asker, self._days)
        if policy.passage:
            text += "\n\n" + say("policy.says", passage=excerpt(policy.passage.quote))
        return replace(answer, text=text, citations=tuple(filter(None, [policy.passage])), notes=policy.notes)


def _the_order(request: Request) -> Order:
    say, orders = request.say, _candidates(request)
    if pick := pick_in(request.slots.get("place", "")):
        if (index := pick.index_in(len(orders))) is None:
            raise Unsure(Answer(say("no_such_place"), "none"))
        return orders[index]
    if len(orders) == 1 or "latest" in request.slots:
        return orders[0]
    choices = [
        Choice(
            " · ".join(map(str, filter(None, (order.id, order.ordered_on, order.product, order.customer)))),
            say(f"by_id.{request.intent}", order=order.id),
        )
        for order in orders[:MAX_CHOICES]
    ]
    text, listed = say("which_of_many" if orders[MAX_CHOICES:] else "which"), orders[:MAX_CHOICES]
    raise Which(text, choices, orders=[order.id for order in listed])


def _candidates(request: Request) -> list[Order]:
    lookup, say, previous = request.lookup, request.say, request.asked.previous
    lookup.need("orders", "id")
    if typed := request.slots.get("id"):
        orders, lacking = with_ids(lookup, [typed]), say("no_such_order", order=as_text(typed))
    elif customer := request.customer():
        orders, lacking = of_customer(lookup, customer.id), say("no_orders", customer=as_text(customer.name))
    else:
        orders, lacking = shown_in(lookup, previous) if previous else [], say("no_order_yet")
    if not orders:
        raise Unsure(Answer(lacking, "none"))
    return orders
