from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from agent.core.errors import InputRefused
from agent.text.language import agent_sentences
from bot.home import Home
from bot.inbox.workers import LocalWorker
from bot.people.words import sentences
from bot.settings import Settings
from bot.state.schema import metadata_of, tables_of

pytestmark = pytest.mark.quick


def test_the_migrations_make_exactly_the_tables_that_the_code_uses(tmp_path):
    home = Home(Settings(home=tmp_path))
    for history, engine in (("state", home.state), ("crm", home.built_in)):
        with engine.connect() as connection:
            assert compare_metadata(MigrationContext.configure(connection), metadata_of(history)) == []


def test_every_record_has_an_organisation():
    tables = [*tables_of("state"), *tables_of("crm")]
    assert [table.name for table in tables if "org" not in table.c or table.c.org.nullable] == []


def test_several_starts_at_once_migrate_once(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        homes = list(pool.map(lambda _: Home(Settings(home=tmp_path)), range(4)))
    assert [len(home.directory()) for home in homes] == [0] * 4


def test_a_database_from_a_newer_release_is_refused(tmp_path):
    with Home(Settings(home=tmp_path)).state.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputRefused, match="newer Salescoach"):
        Home(Settings(home=tmp_path))


def test_a_damaged_database_is_named_and_left_as_it_is(tmp_path):
    (tmp_path / "state.db").write_text("not a database " * 100)
    with pytest.raises(InputRefused, match=r"state\.db cannot be opened"):
        Home(Settings(home=tmp_path))
    assert (tmp_path / "state.db").read_text() == "not a database " * 100


def test_a_commit_waits_for_the_disk(tmp_path):
    home = Home(Settings(home=tmp_path))
    for engine in (home.state, home.built_in):
        with engine.connect() as connection:
            assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL


def test_a_worker_is_alive_until_it_lets_go(tmp_path):
    first, second = LocalWorker(tmp_path), LocalWorker(tmp_path)
    assert second.is_alive(first.id)
    first.retire()
    assert not second.is_alive(first.id)


@pytest.mark.parametrize("load", [sentences, agent_sentences])
def test_both_languages_have_the_same_sentences(load):
    def keys(entries):
        nested = {
            key: each for key, each in entries.items() if isinstance(each, dict) and "other" not in each
        }
        return {*entries, *(f"{key}.{inner}" for key, each in nested.items() for inner in keys(each))}

    grammar = {"phrase_parts": None}  # each language has its own
    assert keys(load("en")._entries | grammar) == keys(load("zh")._entries | grammar)
