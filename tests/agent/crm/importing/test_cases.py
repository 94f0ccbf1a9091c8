"""Made-up files in the shapes that real tools write, and one made-up company's whole set of exports."""

import json
from datetime import UTC, date, datetime

from agent.risk.forecast import forecast
from agent.risk.settings import RiskSettings
from tests.command_line import CommandLine


def test_every_case_gives_its_rows(public_data, tmp_path):
    cases, got = json.loads((public_data / "cases" / "cases.json").read_bytes()), {}
    for case in cases:
        salescoach = CommandLine(public_data / "cases")
        salescoach.environment["SALESCOACH_HOME"] = str(tmp_path / case["name"])
        for command in case["setup"]:
            salescoach(*command)
        got[case["name"]] = json.loads(salescoach(*case["check"]).stdout)["rows"]
    assert got == {case["name"]: case["expect"]["rows"] for case in cases}


def test_a_companys_exports_need_only_a_rate_and_a_word_on_the_managers_quota(company, public_data):
    files, today = sorted((public_data / "cases" / "team").glob("*.csv")), date(2026, 12, 29)
    options = {"now": datetime(2026, 12, 29, 9, tzinfo=UTC), "fiscal_year_starts": 2, "rates": {"EUR": 1.08}}
    assert company.question(*files, **options)[0] == "--quota Maria Lopez=team"
    company.load(*files, **options, quotas={"Maria Lopez": "team"})

    people = company.directory()
    scopes = {
        name: people.scope_of(people.find(name)) for name in ("Maria Lopez", "Tom Reed", "Vera Stone", "李雷")
    }
    quotas = [forecast(company.crm, each, today, RiskSettings(), 2).total.quota for each in scopes.values()]
    assert quotas == [1_100_000, 1_200_000, 2_300_000, 400_000]
    assert company.crm.export_days("acme") == [date(2026, 12, 21), date(2026, 12, 28)]
    changes = "SELECT changed_on, field, COUNT(*) FROM opportunity_changes GROUP BY 1, 2 ORDER BY 2"
    assert company.rows(changes) == [
        ("2026-12-28", "amount", 3),
        ("2026-12-28", "expected_close_on", 8),
        ("2026-12-28", "stage", 2),
    ]
    assert company.column("SELECT name FROM contacts WHERE is_decision_maker ORDER BY 1") == [
        "Priya Nair",
        "王芳",
    ]
    planned = company.crm.query("SELECT summary FROM planned_meetings", scopes["Maria Lopez"], today)
    assert planned.rows == (("Contract review with CFO",),)
    assert company.column("SELECT title FROM tasks WHERE done_on IS NULL", "李雷") == ["发报价单"]
    own = {field.name: field.unit or field.type for field in company.crm.fields("opportunities")}
    assert {"arr": "money", "forecast_category": "text", "meddic_score": "integer"}.items() <= own.items()
    assert company.column("SELECT arr FROM opportunities WHERE id = '0060001'") == [round(42_666 * 1.08, 2)]
