from langchain.tools import tool

from agent.conversation.events import Choice
from agent.crm.customers import find_customers
from agent.loop.prompts import as_data, nudge
from agent.loop.state import Runtime

MAX_CHOICES = 5


@tool
def find_customer(name: str, runtime: Runtime) -> str:
    """Get a customer's id from a full name, a short name, pinyin or a near spelling."""
    turn = runtime.context
    matches = find_customers(turn.crm, turn.asker.scope, name)[:MAX_CHOICES]
    found: dict[str, object] = {"customers": [{"id": match.id, "name": match.name} for match in matches]}
    if len(matches) > 1:
        names = [match.name for match in matches]
        labels = [m.name if names.count(m.name) == 1 else f"{m.name} ({m.id})" for m in matches]
        turn.choices = [Choice(label, f"{turn.question.text} ({label})") for label in labels]
    if len(matches) != 1:
        found["note"] = nudge("ambiguous" if matches else "no_customer")
    return as_data(found)
