"""`check_return`."""

from dataclasses import replace

from langchain.tools import tool
from langchain_core.tools import BaseTool

from agent.abilities.after_sales.orders import shown_in, with_ids
from agent.abilities.after_sales.returns import FOLDER, find_policy, judge
from agent.conversation.documents import KnowledgeSource
from agent.conversation.events import Listing
from agent.core.errors import InputRefused
from agent.loop.prompts import as_data
from agent.loop.state import Runtime
from agent.questions.choices import MAX_CHOICES
from agent.text.language import Sentences


def return_tool(documents: KnowledgeSource, days: int) -> BaseTool:
    @tool
    def check_return(runtime: Runtime, order_id: str | int = "") -> str:
        """Decide whether an order can be returned, and get the policy. Never work that out yourself.

        With no `order_id`, it checks the orders in the last answer.
        """
        turn = runtime.context
        asker, say = turn.asker, Sentences(FOLDER, turn.asker.language)
        with turn.audited_lookup() as lookup:
            if order_id != "":
                orders = with_ids(lookup, [str(order_id)])
            else:
                orders = shown_in(lookup, turn.earlier[-1].answer) if turn.earlier else []
        if not orders:
            raise InputRefused("No such order is visible. Find its id in orders, or ask which is meant.")
        result = lookup.results[-1]
        turn.listings[f"return {order_id}"] = Listing(result, shown=False)
        verdicts = [judge(order, days, asker.today) for order in orders[:MAX_CHOICES]]
        counted = tuple((days, each.days_from(asker.today)) for each in verdicts)
        turn.evidence.add(replace(result, columns=("window", "days"), rows=counted), counted)

        policy = find_policy(documents, asker, days)
        turn.notes += policy.notes
        passage = policy.passage and {"ref": turn.cite(policy.passage), "text": policy.passage.quote}
        return as_data(
            {
                "verdicts": [verdict.in_words(asker.today, say) for verdict in verdicts],
                "orders_not_checked": len(orders) - len(verdicts),
                "policy": passage or say("policy.none", days=days),
            }
        )

    return check_return
