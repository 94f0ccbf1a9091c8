"""The loop's model has seen our records, so it can ask for a customer's text but pass on no words."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from langchain.tools import tool
from langchain_core.tools import BaseTool

from agent.abilities.artifacts.drafts import MAX_DOCUMENT, unverified
from agent.abilities.artifacts.letters import addressees, asks_for_a_letter
from agent.abilities.writing import sentences
from agent.abilities.writing.readable import Published, Readable, readable_by
from agent.abilities.writing.writer import Writer
from agent.conversation.artifact import Artifact, Letter, LetterKind
from agent.conversation.artifact_versions import first_version, one_line
from agent.conversation.events import Citation
from agent.conversation.threads import first_rows
from agent.core.errors import InputRefused
from agent.crm.customers import surely_named
from agent.crm.lookup import Lookup
from agent.loop.figures.evidence import Evidence
from agent.loop.prompts import LANGUAGE_NAMES, as_data, nudge
from agent.loop.state import Runtime, TurnContext
from agent.loop.turn_artifacts import editing, find, receipt, show
from agent.text.quotes import own_words

MOST_EARLIER = 3

_PUBLIC = ("post", "comment")
_NAME_WORDS = 4


def letter_tool(writer: Writer, published: Published) -> BaseTool:
    @tool
    async def write_to_customer(
        runtime: Runtime,
        kind: LetterKind = "email",
        customer_id: str = "",
        contact_id: str = "",
        call_id: str = "",
        object_id: str = "",
        earlier_messages: int = 0,
        tone: Literal["", "formal", "friendly", "brief"] = "",
    ) -> str:
        """Have any text for a customer or the public written, or changed by its `object_id`.

        Its writer reads the person's message, and as many of their `earlier_messages` (up to 3) as the
        request rests on, and what that customer may read, such as their latest call or `call_id`.
        """
        turn = runtime.context
        words = await asyncio.to_thread(_own_words, turn, earlier_messages)
        letter = Letter(kind, "" if kind in _PUBLIC else customer_id, contact_id, call_id)
        old = await asyncio.to_thread(_to_rewrite, turn, letter, object_id, words[-1])
        assert old.letter
        lookup = turn.lookup()
        known = await asyncio.to_thread(readable_by, old.letter, lookup)
        passages = await asyncio.to_thread(
            published.passages, "\n".join(reversed(words)), turn.asker, turn.citations
        )
        facts = {
            "kind": old.letter.kind,
            "tone": tone,
            "language": LANGUAGE_NAMES[turn.asker.language],
            "today": f"{turn.asker.today:%A, %Y-%m-%d}",
            "sender": turn.asker.person.name,
            "currency": turn.currency,
            **known.facts(),
            "documents": [each.quote for each in passages],
            "draft": old.content and f"# {old.title}\n\n{old.content}",
            "rep_says": words,
        }
        text = await writer.write(facts, turn.question.steps)
        return await asyncio.to_thread(_deliver, turn, old, text, words, known, passages, lookup)

    write_to_customer.metadata = {"skills": ["sales-writing"]}  # also a company's own version of it
    return write_to_customer


def _own_words(turn: TurnContext, count: int) -> list[str]:
    """No earlier question about our records, and nothing earlier in a room: it may be a colleague's."""
    asker = turn.asker
    is_alone = asker.private or asker.scope.owners == frozenset([asker.person.id])
    lookup = turn.lookup()
    earlier = (
        each.question
        for each in (turn.earlier[-min(count, MOST_EARLIER) :] if is_alone and count > 0 else ())
        if not (each.answer.listings or each.answer.citations)
        or asks_for_a_letter(each.question, lookup, asker.directory)
    )
    return list(map(own_words, (*earlier, turn.question.text)))


def _to_rewrite(turn: TurnContext, letter: Letter, object_id: str, words: str) -> Artifact:
    """A second try takes the place of the first. The writer is shown only its own work."""
    if object_id:
        if (old := find(turn, object_id)).letter:
            return old
        raise InputRefused(f"{object_id} was written with our records in view. Leave out `object_id`.")
    _check_addressee(turn, letter, words)
    tried = (each for each in list(turn.artifacts.values()) if each.letter and each.version == 1)
    blank = next((each for each in tried if each.letter and each.letter.is_like(letter)), None)
    return replace(blank or first_version("document"), content="", letter=letter)


def _check_addressee(turn: TurnContext, letter: Letter, words: str) -> None:
    """One customer's call must not be read for a text that the person addressed to another."""
    if not letter.customer_id:
        return
    scope, addressed = turn.asker.scope, " ".join(addressees(words)).split()[:_NAME_WORDS]
    names = (" ".join(addressed[:length]) for length in range(len(addressed), 0, -1))
    meant = next(filter(None, (surely_named(turn.crm, scope, name) for name in names)), [])
    is_one_of_several = any(joiner in words.lower() for joiner in (" and ", "和", "、"))
    if meant and not is_one_of_several and all(each.id != letter.customer_id for each in meant):
        raise InputRefused(f"The person addressed it to {meant[0].name}, whose id is {meant[0].id}.")


def _deliver(
    turn: TurnContext,
    old: Artifact,
    text: str,
    words: Sequence[str],
    known: Readable,
    passages: Sequence[Citation],
    lookup: Lookup,
) -> str:
    say = sentences(turn.asker.language)
    first, _, rest = text.partition("\n")
    is_titled = first.startswith("#") and rest.strip()
    title, content = (one_line(first.lstrip("# ")), rest) if is_titled else ("", text)
    title, content = title or old.title or say("letter.title"), content.strip()[:MAX_DOCUMENT]
    heard = []
    if known.said:
        source = say("letter.call", customer=known.customer, day=known.call_day)
        heard.append(Citation("call", source, quote="\n".join(text for *_, text in known.said)))
    evidence = Evidence("\n".join(words), turn.asker.today)
    turn.audit(*lookup.results)
    for result in lookup.results:
        if result.tables in (("orders",), ("products",)):
            evidence.add(result, result.rows)
    for citation in (*heard, *passages):
        evidence.add_citation(citation)
        turn.cite(citation)
    assert old.letter
    new = replace(
        old,
        title=title,
        content=content,
        letter=replace(old.letter, customer=known.customer),
        sources={str(n): first_rows(each) for n, each in enumerate(lookup.results) if each.rows},
        unverified=unverified(evidence, f"{title}\n{content}", old),
    )
    if known.is_cut:
        turn.notes.append(say("letter.call_cut"))
    with editing(turn):
        told = receipt(turn, show(turn, new))
    return as_data(told | {"title": title, "content": content, "next": nudge("letter_written")})
