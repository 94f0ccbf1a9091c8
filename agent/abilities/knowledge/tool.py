from langchain.tools import tool
from langchain_core.tools import BaseTool

from agent.conversation.documents import KnowledgeSource
from agent.loop.prompts import as_data
from agent.loop.state import Runtime


def search_tool(source: KnowledgeSource) -> BaseTool:
    @tool
    def search_knowledge_base(query: str, runtime: Runtime) -> str:
        """Search the company's documents: prices, product features, policies, playbooks, battle cards.

        One topic to a query. Gives the closest passages, which may not answer it. Cite one as [ref].
        """
        turn = runtime.context
        found = source.search(query, turn.asker)
        turn.notes += found.notes
        passages = [
            {"ref": turn.cite(hit), "source": hit.source, "where": hit.where, "text": hit.quote}
            for hit in found.hits
        ]
        advice = (
            {} if passages else {"advice": "Nothing relevant. Try other words once, or say so. Never guess."}
        )
        return as_data({"passages": passages, **advice, **({"notes": found.notes} if found.notes else {})})

    return search_knowledge_base
