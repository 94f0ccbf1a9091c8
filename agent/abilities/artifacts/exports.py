"""An answer as a file, with no model."""

from collections.abc import Sequence
from dataclasses import replace

from agent.abilities.artifacts import sentences
from agent.conversation.artifact import Artifact
from agent.conversation.events import Answer, Listing
from agent.conversation.threads import first_rows
from agent.crm.labels.sheet import Sheet
from agent.text.display import as_text
from agent.text.language import Language

MOST_ROWS = 200  # of a table in a document


def as_table(blank: Artifact, listing: Listing, language: Language) -> Artifact:
    title = blank.title or sentences(language)("kinds.table")
    return replace(blank, title=title, sources={blank.id: listing.result}, labels={blank.id: listing.labels})


def as_document(blank: Artifact, answer: Answer, tables: Sequence[Listing], language: Language) -> Artifact:
    """Its words, its card, its tables and its caveats."""
    say, card = sentences(language), answer.summary
    is_own_wording = bool(answer.artifacts) and not any(each.shown for each in tables)
    parts = [] if is_own_wording else [answer.text]  # "Here it is as a chart" says nothing in a file
    if card:
        parts.append("\n".join(f"- {as_text(label)}: {as_text(value)}" for label, value in card.facts))
    for table in (each for each in tables if each.shown or is_own_wording):
        if len(tables) > 1 and table.title:
            parts.append(f"## {as_text(table.title)}")
        parts.append(Sheet.of(table.result, table.labels, language, blank.currency).markdown(MOST_ROWS))
        if table.result.truncated or len(table.result.rows) > MOST_ROWS:
            parts.append(say("cut", count=min(len(table.result.rows), MOST_ROWS)))
    titles = (card.title if card else "", *(each.title for each in tables), say("kinds.document"))
    return replace(
        blank,
        title=next(filter(None, titles)),
        content="\n\n".join([*parts, *map(as_text, answer.notes)]),
        sources={f"{blank.id}.{n}": first_rows(each.result) for n, each in enumerate(answer.listings)},
    )
