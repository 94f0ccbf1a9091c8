"""Which saved questions to offer, and in what words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from agent.conversation.events import Asker
from agent.core.errors import QueryRefused
from agent.crm.reader import Crm
from agent.intents.tokens import Phrase
from agent.questions.answers import Answering
from agent.questions.phrasings import Phrasings
from agent.questions.queries import Queries
from agent.questions.question import Question
from agent.questions.turn import Turn
from agent.questions.vocabulary import Sentence, built_in_vocabulary

# A record with something to show, for an example that needs a name.
_SAMPLES = {
    "{customer}": """
        SELECT c.name FROM customers AS c JOIN opportunities AS o ON o.customer_id = c.id
        GROUP BY c.id, c.name ORDER BY COUNT(*) DESC, c.name LIMIT 1""",
    "{opportunity}": """
        SELECT o.name FROM opportunities AS o WHERE o.status = 'open' AND o.name IS NOT NULL
        GROUP BY o.name HAVING COUNT(*) = 1 ORDER BY MIN(o.opened_on), o.name LIMIT 1""",
}

_OF_ANY_SUBJECT = {"number", "quantity", "amount", "when", "who", "recent", "glance"}


def by_likeness(text: str, answering: Answering) -> list[Question]:
    """Likest first. A concept that few questions share counts for more, and more again in a title."""
    library, role = answering.library, answering.asker.person.role
    pieces = Sentence(text, library.vocabulary, answering.calendar).known()
    said = {concept for piece in pieces if piece.kind == "words" for concept in piece.value}

    titles = {
        name: set(library.titles.get(name) or _concepts(each.title.en))
        for name, each in library.questions.items()
    }
    concepts = {name: library.concepts.get(name) or title for name, title in titles.items()}
    spread = Counter(concept for each in concepts.values() for concept in each)

    def distance(question: Question) -> tuple[float, int]:
        title, shared = titles[question.id], said & concepts[question.id]
        if (shared & title) <= _OF_ANY_SUBJECT:
            shared = set()
        likeness = sum((2 if concept in title else 1) / spread[concept] ** 0.5 for concept in shared)
        return -likeness / (1 + 0.3 * len(title - said)), question.starter.get(role, 99)

    return sorted(library.questions.values(), key=distance)


@lru_cache(maxsize=256)
def _concepts(title: str) -> Phrase:
    return next(Phrasings(built_in_vocabulary()).ways(title))[0]


def with_data(questions: Iterable[Question], answering: Answering) -> Iterator[str]:
    """Each that finds something, in the words to ask it in."""
    lacking = set[str | None]()
    for question in questions if answering.asker.scope.owners != frozenset() else ():
        for text, queries in runnable(question, answering) if question.needs not in lacking else ():
            if queries.lacks_data():
                lacking.add(question.needs)
                break
            if answering.answer(queries)[1]:
                yield text
                break


def runnable(question: Question, answering: Answering) -> Iterator[tuple[str, Queries]]:
    """By its example, and then by its title, which names no period and so finds older data too."""
    asker = answering.asker
    example = question.example.of(asker.language) if question.example else ""
    for text in filter(None, (_with_names(example, answering.crm, asker), question.title.of(asker.language))):
        queries = Turn(answering).queries_for(text)
        if queries and queries.question.id == question.id and not queries.why_off():
            yield text, queries


def _with_names(example: str, crm: Crm, asker: Asker) -> str | None:
    for place, sql in _SAMPLES.items():
        if place in example:
            try:
                rows = crm.read(sql, asker.scope, asker.today).rows
            except QueryRefused:  # the catalog lacks the table
                return None
            if not rows:
                return None
            example = example.replace(place, str(rows[0][0]))
    return example
