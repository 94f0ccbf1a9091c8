"""The knowledge base in a conversation: a tool for the model, and quotations when there is none."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from agent.abilities.knowledge.results import KnowledgeSource
from agent.abilities.knowledge.words import quoted, sentences
from agent.conversation.ability import Ability, Asked
from agent.conversation.events import Answer, Citation
from agent.intents.imperatives import asks_for_more
from agent.text.display import as_text
from agent.text.language import read_yaml
from agent.text.terms import keywords

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

_PLACE = r"(?:the |our )?(?:sales )?(?:knowledge ?base|kb|playbook|docs|documents)"
_PLACE_ZH = r"(?:知识库|销售手册)[里中内]?面?"
_SEARCHES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:please )?(?:search|check) (?:in )?{_PLACE}(?: for |: ?)(.+)",
        rf"(?:please )?(?:search for|look up|find) (.+) in {_PLACE}",
        rf"(?:请|帮我)?在?{_PLACE_ZH}(?:搜索|搜|查找|查询|查|找)(?:一下)?[:： ]?(.+)",
        rf"(?:请|帮我)?(?:搜索|搜|查询|查)(?:一下)?{_PLACE_ZH}[的:： ]?(.+)",
        rf"{_PLACE_ZH}(?:有没有|有无|[:：] ?)(.+)",
    )
]
# What follows such a word is a further request, which takes a model.
_AND_THEN = re.compile(
    r"\b(?:then|and (?:send|write|make|summari[sz]e|compare))\b|[.?!] |[，。；？]|然后|并且?|再",
    re.IGNORECASE,
)
# Any playbook is full of these words, but a question with no others is about the CRM.
_OF_RECORDS = (
    "customer account deal opportunity pipeline order call team rep manager revenue sales quota win won lost "
    "list top open last next today week month quarter year "
    "客户 商机 订单 通话 团队 经理 销售 收入 列出 今天 本周 上周"
)


def is_about_records(question: str) -> bool:
    return set(keywords(question)) <= set(keywords(_OF_RECORDS))


class Knowledge(Ability):
    def __init__(self, source: KnowledgeSource) -> None:
        self._source = source

    def tools(self) -> Sequence["BaseTool"]:
        from agent.abilities.knowledge.tool import search_tool

        return [search_tool(self._source)]

    def answer(self, asked: Asked) -> Answer | None:
        text = asked.question.text.strip().rstrip(".?!。？！")
        match = next(filter(None, (each.fullmatch(text) for each in _SEARCHES)), None)
        if not match or _AND_THEN.search(match[1]) or asks_for_more(match[1]):
            return None
        found = self._source.search(match[1], asked.asker)
        if not found.hits:
            return Answer(sentences(asked.asker.language)("nothing"), "saved question", notes=found.notes)
        lead = "found" if found.convincing else "closest"
        return _quoting(lead, found.convincing or found.hits, found.notes, asked)

    def answer_unaided(self, asked: Asked) -> Answer | None:
        text = asked.question.text
        for query in () if is_about_records(text) else (text, *_in_a_playbooks_words(text)):
            found = self._source.search(query, asked.asker)
            if found.convincing:
                return _quoting("unaided", found.convincing, found.notes, asked)
        return None


def _in_a_playbooks_words(question: str) -> list[str]:
    said = " ".join(question.replace("’", "'").split()).rstrip(".?!。？！")
    return [
        query
        for kind in read_yaml(Path(__file__).with_name("everyday.yml")).values()
        if any(re.fullmatch(way, said, re.IGNORECASE) for way in kind["asked"])
        for query in kind["sought"]
    ]


def _quoting(lead: str, hits: Sequence[Citation], notes: tuple[str, ...], asked: Asked) -> Answer:
    parts = [sentences(asked.asker.language)(lead)]
    for number, hit in enumerate(hits, 1):
        heading = as_text(hit.where.rpartition(" › ")[2] or hit.source)
        parts += [f"**{heading}** \\[{number}\\]", quoted(hit.quote, asked.question.text)]
    return Answer("\n\n".join(parts), "saved question", notes=notes, citations=tuple(hits))
