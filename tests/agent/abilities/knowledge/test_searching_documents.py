import os
import random
from importlib.util import find_spec
from pathlib import Path

import pytest
from sqlalchemy import event

from agent import demo
from agent.abilities.knowledge import index, tables
from agent.abilities.knowledge.ability import Knowledge
from agent.abilities.knowledge.intake import DocumentIntake
from agent.abilities.knowledge.library import Library
from agent.abilities.knowledge.search import Ranker
from agent.abilities.knowledge.thresholds import Thresholds
from agent.conversation.ability import Asked
from agent.conversation.documents import Found
from agent.conversation.events import Citation, Question
from agent.demo.documents import add_demo_documents
from agent.text.language import read_yaml
from bot.features.knowledge.feature import examine
from bot.features.knowledge.library import open_source

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("person", "room", "reads"),
    [
        *((person, {}, True) for person in ("ann", "mia", "hana", "ada")),
        *((person, {}, False) for person in ("cat", "max")),
        ("ann", {"private": False}, False),
        ("ada", {"private": False, "team": "West"}, False),
        ("cat", {"private": False, "team": "East"}, False),
        ("ann", {"private": False, "team": "East"}, True),
    ],
)
def test_a_limited_space_is_read_by_its_team_and_only_in_private_or_their_channel(base, person, room, reads):
    base.library.limit("east", ["East"])
    base.add("floor.md", "The floor price is secret.", "east")
    assert base.sources("floor price", person, **room) == ["floor.md"] * reads


def test_a_hidden_space_changes_no_hit_score_or_note(base, endpoint):
    base = base.another(**endpoint.embedding, **endpoint.reranking)
    for number in range(3):
        base.add(f"open{number}.md", f"The official price list {'is long ' * number}")
    before = base.search("floor price list", "cat")
    base.library.limit("east", ["East"])
    base.add(
        "floor.md",
        "".join(f"# Part {n}\nThe official, secret floor price list.\n" for n in range(30)),
        "east",
    )
    base.another().add("unembedded.md", "The floor price.", "east")
    endpoint.requests.clear()
    assert before.hits
    assert base.search("floor price list", "cat") == before
    assert "secret" not in str(endpoint.requests)


def test_no_passage_crosses_an_organisation(base):
    rival = base.another(SALESCOACH_ORG="rival")
    base.add("ours.md", "The price is low.")
    rival.add("theirs.md", "The price is high.")
    assert (base.sources("price"), rival.sources("price")) == (["ours.md"], ["theirs.md"])
    assert base.sources("price", "ada", org="rival") == []


def test_a_changed_file_replaces_its_passages_and_stays_in_its_space(base):
    base.library.limit("east", ["East"])
    base.add("terms.md", "Pay within a fortnight.", "east")
    assert base.sources("fortnight") == ["terms.md"]
    assert base.another().add("terms.md", "Pay within a month.").kind == "replaced"
    assert base.add("terms.md", "Pay within a month.").kind == "unchanged"
    assert (base.sources("fortnight"), base.sources("month"), base.sources("month", "cat")) == (
        [],
        ["terms.md"],
        [],
    )


def test_an_interrupted_add_leaves_the_old_version_whole(base):
    base.add("terms.md", "Pay within a fortnight.")

    @event.listens_for(base.home.state, "before_cursor_execute")
    def interrupt(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO knowledge_entries"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        base.add("terms.md", "Pay within a month.")
    assert [hit.quote for hit in base.another().search("pay").hits] == ["Pay within a fortnight."]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_an_index_that_catches_up_ranks_as_a_new_one_does(base, new_database, monkeypatch, kind):
    monkeypatch.setattr(index, "_SMALL", 2)
    tables.metadata.create_all(engine := new_database(kind))
    chance, library = random.Random(3), Library(engine, "default")
    lasting, words = (
        Ranker(library, None, None, Thresholds()),
        ["red", "blue", "green", "价格", "退货", "$49"],
    )
    for _ in range(25):
        path = base.folder / f"{chance.randrange(6)}.md"
        path.write_text(
            "".join(f"# H\n{' '.join(chance.choices(words, k=5))}\n" for _ in range(chance.randint(1, 4))),
            "utf-8",
        )
        DocumentIntake(library, None, base.home.clock).add(path, path.name)
        library.remove(library.documents(name=f"{chance.randrange(12)}.md"))
        query = " ".join(chance.sample(words, 2))
        old, new = (
            sorted(
                (hit.document.name, hit.passage.text, hit.score) for hit in each.rank(query, limit=99).hits
            )
            for each in (lasting, Ranker(library, None, None, Thresholds()))
        )
        assert old == new
    assert old


def test_adding_a_document_loads_only_that_document(base):
    base.add("big.md", "".join(f"# Part {n}\nWords\n" for n in range(1100)))
    kept = index.Index(base.library, None)
    assert kept.readable_part().size == 1100
    [first] = kept.segments
    base.another().add("small.md", "More words")
    assert kept.readable_part().size == 1101
    assert kept.segments[0] is first


@pytest.mark.parametrize(
    ("query", "section"),
    [
        ("$49", "A"),
        ("which plan is $49.00?", "A"),
        ("$490", "B"),
        ("$1600", "C"),
        ("XR-200", "C"),
        ("xr200多少钱", "C"),
    ],
)
def test_a_price_or_a_code_finds_its_own_passage(base, endpoint, query, section):
    base = base.another(**endpoint.embedding)
    sections = {
        "A": "Starter is $49.",
        "B": "This plan is $490.",
        "C": "Buy an XR-200 at $1,600.",
        "D": "XR-2000 plan, 49 or 200",
    }
    base.add("a.md", "".join(f"# {name}\n{text}\n" for name, text in sections.items()))
    assert base.search(query).hits[0].where == section


def test_vectors_find_what_words_miss_and_without_them_the_search_says_so(base, endpoint):
    hybrid = base.another(**endpoint.embedding)
    hybrid.add("a.md", "An automobile.")
    assert (hybrid.sources("car"), hybrid.search("car").notes) == (["a.md"], ())
    assert base.sources("car") == []
    assert "keywords alone" in base.search("car").notes[0]


def test_the_reranker_reads_ten_and_three_are_kept(base, endpoint):
    base = base.another(**endpoint.reranking)
    base.add(
        "a.md", "".join(f"# P{n}\nprice {'official' if n == 5 else 'x'} {'y ' * n}\n" for n in range(20))
    )
    assert [hit.where for hit in base.search("price").hits] == ["P5", "P0", "P1"]
    assert len(endpoint.requests[-1]["documents"]) == 10


@pytest.mark.parametrize("fault", [(500, ""), (200, "<html>"), (200, '{"data": [{"index": 0}]}')])
async def test_with_the_models_down_adding_and_searching_go_on_and_say_so(base, endpoint, fault):
    base = base.another(**endpoint.embedding, **endpoint.reranking)
    base.add("a.md", "The price.")
    endpoint.fault = fault
    assert base.add("b.md", "Another price.").document.model is None
    found = base.search("price")
    assert (len(found.hits), ["not available" in note for note in found.notes]) == (2, [True, True])
    assert [each.verdict for each in await examine(base.home)] == ["ok", "FAIL", "FAIL", "warn"]


def test_a_change_of_embedding_model_is_noticed_and_reindexing_mends_it(base, endpoint):
    base.another(**endpoint.embedding).add("a.md", "An automobile.")
    changed = base.another(**endpoint.embedding | {"SALESCOACH_EMBEDDING_MODEL": "second"})
    assert (changed.sources("car"), changed.sources("automobile")) == ([], ["a.md"])
    assert "reindex" in changed.search("car").notes[0]
    list(changed.intake.reindex(changed.intake.stale()))
    assert (changed.sources("car"), changed.search("car").notes) == (["a.md"], ())


@pytest.mark.parametrize(
    ("theirs", "sources"),
    [
        (Found((Citation("document", "wiki", quote="A price"),)), ["a.md", "wiki"]),
        (Found(notes=("It is down.",)), ["a.md"]),
    ],
)
def test_an_outside_source_is_searched_as_well_and_its_note_is_kept(base, theirs, sources):
    class Outside:
        def search(self, query, asker, limit=3):
            return theirs

    base.add("a.md", "The price.")
    found = open_source(base.home, Outside()).search("price", base.asker())
    assert [hit.source for hit in found.convincing] == sources
    assert set(theirs.notes) <= set(found.notes)


def asked(base, text):
    return Asked(Question("1", "thread", text), base.asker(), None)


@pytest.mark.parametrize(
    ("language", "text", "section"),
    [
        ("en", "Search the playbook for Aerovane", "Competing against Aerovane"),
        ("en", "look up warranty in the knowledge base", "Warranty"),
        ("zh", "在知识库里搜索退货政策", "退货期限"),
        ("zh", "知识库里有没有蓝穹？", "与蓝穹竞争"),
        ("en", "Search the playbook for Aerovane and draft an email", None),
        ("zh", "在知识库里查退货政策，然后写封邮件", None),
        ("en", "How long is the warranty?", None),
    ],
)
def test_only_a_plain_request_to_search_is_answered_without_the_model(base, language, text, section):
    add_demo_documents(base.library, language, base.home.clock)
    answer = Knowledge(base.source).answer(asked(base, text))
    assert (answer and answer.citations[0].where) == section


def test_with_no_model_a_question_about_records_gets_no_passage(base):
    add_demo_documents(base.library, "en", base.home.clock)
    ability = Knowledge(base.source)
    assert "seven days" in ability.answer_unaided(asked(base, "What is our return policy?")).text
    for text in (
        "Which deals did I lose to Aerovane?",
        "How many customers do I have?",
        "Price of the XR-9?",
    ):
        assert ability.answer_unaided(asked(base, text)) is None
    assert "nothing" in ability.answer(asked(base, "search the docs for zebras")).text


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_demo_price_list_agrees_with_its_crm(base, language):
    add_demo_documents(base.library, language, base.home.clock)
    for product in read_yaml(Path(demo.__file__).with_name(f"{language}.yml"))["products"]:
        lines = "\n".join(hit.quote for hit in base.search(product["name"]).hits).splitlines()
        assert any(product["name"] in line and f"{product['list_price']:,} |" in line for line in lines)


@pytest.mark.models
@pytest.mark.skipif(
    not (find_spec("sentence_transformers") or os.environ.get("CI")), reason="needs the models extra"
)
def test_the_local_models_find_by_meaning_across_languages(base):
    base = base.another(SALESCOACH_EMBEDDING_MODEL="", SALESCOACH_RERANK_MODEL="")
    base.add("a.md", "# Warranty\nThe warranty lasts two years.\n# Shipping\nWe deliver by truck on Mondays.")
    found = base.search("保修期是多久？")
    assert ([hit.where for hit in found.convincing], found.notes) == (["Warranty"], ())
