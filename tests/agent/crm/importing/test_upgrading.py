"""What the last release stored meets the next import."""

from datetime import UTC, datetime

from alembic import command
from sqlalchemy import create_engine

from agent.crm.importing import import_files
from agent.crm.importing.choices import _key
from agent.crm.importing.store import open_store
from bot.state.migrations import alembic_config, migrate

HEADER = "Deal ID,Stage,Amount,Currency"
CHOICES = """{"kind": null, "columns": {}, "dates": null, "decimal": null, "stages": {"Inked": "won"},
    "rates": {"EUR": 1.5}, "fiscal_year_starts": null}"""


def test_its_options_and_rates_hold_and_an_export_from_before_its_deals_is_older(tmp_path):
    engine = create_engine(f"sqlite:///{tmp_path / 'crm.db'}")
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection, "crm"), "0002")
        run = connection.exec_driver_sql
        run("INSERT INTO organisations VALUES ('acme', NULL, 'USD', false, '2026-06-01 08:00:00.000000')")
        run("INSERT INTO import_choices VALUES ('acme', ?, ?)", (_key(HEADER.split(",")), CHOICES))
        run(
            "INSERT INTO opportunities (org, id, stage, opened_on) VALUES ('acme', '1', 'Demo', '2026-05-20')"
        )
    migrate(engine, "crm")

    def stored_after(day, row):
        (path := tmp_path / f"deals {day}.csv").write_text(f"{HEADER}\n{row}\n")
        import_files(engine, "acme", [path], now=datetime(2026, 6, 1, 9, tzinfo=UTC))
        with engine.connect() as connection:
            return connection.exec_driver_sql("SELECT stage, status, amount FROM opportunities").one()

    assert stored_after("2026-05-04", "1,Proposal,10,EUR").stage == "Demo"
    assert stored_after("2026-05-25", "1,Inked,10,EUR") == ("Inked", "won", 15)


def test_the_same_file_again_brings_the_columns_that_were_dropped(tmp_path):
    engine = create_engine(f"sqlite:///{tmp_path / 'crm.db'}")
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection, "crm"), "0002")
        run = connection.exec_driver_sql
        run("INSERT INTO organisations VALUES ('acme', NULL, 'USD', false, '2026-06-01 08:00:00.000000')")
        run(
            "INSERT INTO opportunities (org, id, stage, opened_on) VALUES ('acme', '1', 'Demo', '2026-05-20')"
        )
    migrate(engine, "crm")
    (path := tmp_path / "deals 2026-05-04.csv").write_text("Deal ID,Stage,Lead Source\n1,Demo,Web\n")
    [sheet] = import_files(engine, "acme", [path], now=datetime(2026, 6, 1, 9, tzinfo=UTC)).sheets
    with open_store(engine, "acme") as store:
        assert (sheet.added, sheet.updated, store.record("opportunities", "1")["lead_source"]) == (
            0,
            1,
            "Web",
        )
