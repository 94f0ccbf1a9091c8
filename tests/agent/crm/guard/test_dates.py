import pytest

from tests.agent.crm.guard.world import SCOPES, TODAY

pytestmark = pytest.mark.quick


MIDNIGHT = "2025-05-15 00:00:00"
EVERYWHERE = [
    ("CURRENT_DATE", "2025-05-15"),
    ("CURRENT_TIMESTAMP", MIDNIGHT),
    ("NOW()", MIDNIGHT),
    ("CAST(CURRENT_DATE - INTERVAL '30' DAY AS DATE)", "2025-04-15"),
    ("EXTRACT(YEAR FROM CURRENT_DATE)", 2025),
    ("EXTRACT(QUARTER FROM CURRENT_DATE)", 2),
    ("'now'", "now"),
    ("UPPER('today')", "TODAY"),
]
BY_DIALECT = {
    "sqlite": [
        ("DATE('now')", "2025-05-15"),
        ("DATE()", "2025-05-15"),
        ("DATE('NOW', 'localtime', '-3 days')", "2025-05-12"),
        ("DATETIME('now', 'utc')", MIDNIGHT),
        ("STRFTIME('%Y-%m', 'now')", "2025-05"),
        ("STRFTIME('%Y-%m')", "2025-05"),
        ("JULIANDAY() - JULIANDAY('2025-05-01')", 14),
        ("JULIANDAY(COALESCE(NULL, 'now')) - JULIANDAY('2025-05-01')", 14),
        ("YEAR(CURRENT_DATE)", 2025),
        ("QUARTER('2025-12-31')", 4),
        ("MONTH('2025-03-09') * 100 + DAY('2025-03-09')", 309),
        ("DATE_TRUNC('quarter', CURRENT_DATE)", "2025-04-01"),
        ("DATE_TRUNC('week', '2025-05-18')", "2025-05-12"),
        ("DATE_TRUNC('week', '2025-05-12')", "2025-05-12"),
        ("DATE_TRUNC('month', CURRENT_DATE) - INTERVAL '1 month'", "2025-04-01"),
        ("CURRENT_DATE - INTERVAL 2 WEEK", "2025-05-01"),
        ("CURRENT_DATE + INTERVAL 1 QUARTER", "2025-08-15"),
        ("DATE_SUB(CURRENT_DATE, INTERVAL -1 DAY)", "2025-05-16"),
        ("NOW() - INTERVAL 3 HOUR", "2025-05-14 21:00:00"),
        ("CAST('2025-01-02' AS TIMESTAMP)", "2025-01-02 00:00:00"),
    ],
    "mysql": [
        ("CURDATE()", "2025-05-15"),
        ("SYSDATE()", MIDNIGHT),
        ("DATE_SUB(CURDATE(), INTERVAL 1 MONTH)", "2025-04-15"),
        ("DATE_FORMAT(NOW(), '%Y-%m')", "2025-05"),
        ("DATEDIFF(CURDATE(), '2025-05-01')", 14),
        ("TIMESTAMPDIFF(MONTH, '2025-01-20', CURDATE())", 3),
        ("QUARTER(CURDATE()) * 10 + WEEKDAY(CURDATE())", 23),
        ("LAST_DAY(CURDATE())", "2025-05-31"),
    ],
    "postgres": [
        ("'today'::date", "2025-05-15"),
        ("DATE 'yesterday'", "2025-05-14"),
        ("'now'::timestamp", MIDNIGHT),
        ("LOCALTIMESTAMP", MIDNIGHT),
        ("CURRENT_DATE = 'today'", 1),
        ("CURRENT_DATE - DATE '2025-05-01'", 14),
        ("DATE_TRUNC('quarter', CURRENT_DATE)::date", "2025-04-01"),
        ("TO_CHAR(NOW(), 'YYYY-MM')", "2025-05"),
        ("EXTRACT(YEAR FROM AGE(DATE '2020-05-16'))", 4),
    ],
}


def test_today_is_the_askers_day_and_date_arithmetic_is_right(crm, dialect):
    cases = dict(EVERYWHERE + BY_DIALECT[dialect])
    assert {value: crm.query(f"SELECT {value}", SCOPES["rep"], TODAY).rows[0][0] for value in cases} == cases


@pytest.mark.parametrize("column", ["closed_on", "started_at"])
def test_dates_come_back_spelt_the_same_from_every_database(crm, rows, column):
    table = "opportunities" if column == "closed_on" else "conversations"
    ours = [
        row[column] for row in rows[table] if row["org"] == "acme" and not row["retired_on"] and row[column]
    ]
    assert crm.query(f"SELECT MAX({column}) FROM {table}", SCOPES["admin"], TODAY).rows == (
        (str(max(ours)),),
    )
