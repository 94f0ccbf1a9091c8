"""What the commands tell an admin of a connected CRM."""

from datetime import UTC, datetime

import pytest

from adapters.crms.wire import CrmError
from agent.crm.fields import TABLES
from bot.refreshing.sync.status import findings
from tests.command_line import CommandLine
from tests.syncing import CRMS, seed


def test_a_records_time_of_change_is_no_field_of_the_companys(site):
    site.connect()
    assert [
        each.label for table in TABLES for each in site.home.crm.fields(table) if each.type == "timestamp"
    ] == []


def test_doctor_names_a_failure_once(site):
    site.connect()
    site.crm.fail("spent", times=50)
    with pytest.raises(CrmError):
        site.sync()
    assert [each.verdict for each in findings(site.home, tries=True)].count("FAIL") == 1


def test_a_refusal_has_a_next_step_and_a_write_that_waits_is_listed(tmp_path):
    with CRMS["salesforce"](clock=lambda: datetime.now(UTC)) as crm:
        seed(crm)
        crm.rule("opportunities", lambda deal: deal["amount"] > 5000, "Ask a VP")
        salescoach, ann = CommandLine(tmp_path), ("--as", "ann@example.com")
        salescoach.environment |= crm.env
        salescoach("connect", "salesforce")
        [large], [small] = (
            salescoach.json("updates", "propose", "Acme", "--set", each, *ann)["proposals"]
            for each in ("amount=9k", "amount=2k")
        )

        refusal = salescoach.refusal("updates", "approve", large["id"], *ann)
        assert "Ask a VP" in refusal
        assert "salescoach updates propose" in refusal

        crm.fail("spent")
        salescoach("updates", "approve", small["id"], *ann)
        assert salescoach("updates", "list").stdout.startswith("Writes waiting for the connected CRM: 1.")
