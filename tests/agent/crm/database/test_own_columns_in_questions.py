"""The grammar on a company's own database, whose catalog has columns that ours lacks."""

from datetime import date

from agent.conversation.events import Asker
from agent.crm.catalog import load_catalog
from agent.crm.people import Directory
from agent.questions import SavedQuestions
from agent.text.language import language_of
from tests.agent.crm.database.databases import build, crm_on

COMPANY = """
CREATE TABLE people (id VARCHAR(9), name VARCHAR(40), email VARCHAR(40), role VARCHAR(9), team VARCHAR(9),
    manager_id VARCHAR(9));
CREATE TABLE customers (id VARCHAR(9), name VARCHAR(40), owner_id VARCHAR(9), tier VARCHAR(9),
    renewal_date DATE);
CREATE TABLE opportunities (id VARCHAR(9), name VARCHAR(40), customer_id VARCHAR(9), owner_id VARCHAR(9),
    stage VARCHAR(20), status VARCHAR(9), amount DECIMAL(12, 2), opened_on DATE, expected_close_on DATE,
    closed_on DATE, arr INT, margin_pct INT, rival VARCHAR(20), strategic BOOLEAN, cost INT);
INSERT INTO people VALUES ('mia', 'Mia Stone', NULL, 'manager', NULL, NULL),
    ('ann', 'Ann Reed', NULL, 'rep', NULL, 'mia'), ('zoe', 'Zoe Vance', NULL, 'rep', NULL, NULL);
INSERT INTO customers VALUES ('a', 'Acme', 'ann', 'Gold', '2025-06-30'), ('b', 'Borealis', 'ann', '', NULL);
INSERT INTO opportunities VALUES
    ('1', 'Pilot', 'a', 'ann', 'Won', 'won', 1000, '2025-01-01', NULL, '2025-02-01',
        100, 10, 'O''Neil', TRUE, 1),
    ('2', 'Annex', 'a', 'mia', 'Won', 'won', 3000, '2025-01-01', NULL, '2025-04-01',
        301, 15, '', FALSE, 1),
    ('3', 'Depot', 'b', 'ann', 'Lost', 'lost', 0, '2025-01-01', NULL, '2025-04-02',
        NULL, NULL, 'O''Neil', NULL, 1),
    ('4', 'Lobby', 'b', 'ann', 'Demo', 'open', 700, '2025-01-01', '2025-06-01', NULL,
        70, 20, NULL, TRUE, 1),
    ('5', 'Secret', 'a', 'zoe', 'Won', 'won', 9000, '2025-01-01', NULL, '2025-04-01',
        900, 1, 'Hush', TRUE, 1);
"""
CATALOG = """
tables:
  people:
    visible: {owner: id}
    columns: {id: , name: , email: , role: , team: , manager_id: }
  customers:
    visible: {owner: owner_id}
    columns: {id: , name: , owner_id: , tier: , renewal_date: {type: date}}
  opportunities:
    visible: {owner: owner_id}
    joins: {customer_id: customers.id, owner_id: people.id}
    columns:
      {id: , name: , customer_id: , owner_id: , stage: , status: , amount: {type: number},
       opened_on: {type: date},
       expected_close_on: {type: date}, closed_on: {type: date},
       arr: {type: integer}, margin_pct: {type: integer},
       rival: , strategic: {type: boolean}, cost: {type: integer, hidden: true}}
"""
ROWS = {
    "ARR by tier": [("Gold", 401, 2, 401, None, None), ("(none)", 70, 2, None, 70, None)],
    "各rival的赢单率": [("O'Neil", 1, 1, 50), ("（未填）", 1, 0, 100)],
    "won ARR by owner": [(1, "mia", "Mia Stone", 301, 1), (2, "ann", "Ann Reed", 100, 1)],
    "total margin pct of won deals": [(2, 12.5, 0)],
    "revenue by strategic": [("No", 1, 3000), ("Yes", 1, 1000)],
    "revenue by quarter by tier": [(2025, "Q1", "Gold", 1, 1000), (2025, "Q2", "Gold", 1, 3000)],
    "ARR by month where rival is not O'Neil": [
        ("2025-04", 301, 1, 301, None, None),
        ("2025-06", 70, 1, None, 70, None),
    ],
    "o'neil revenue": [(1, 1000, 0)],
    "strategic pipeline by customer": [("b", "Borealis", 1, 700, None)],
    "revenue from deals that are not strategic": [(1, 3000, 0)],
    "average ARR by rival": [("O'Neil", 100, 1), ("(none)", 185.5, 2)],
    "customers with renewal date next month": [("a", "Acme", "2025-06-30")],
    "win rate against last quarter": [(50, 100, -50)],
    "top 1 won deals by ARR": [("2", "Annex", "Acme", 3000, 301, "2025-04-01")],
    "deals under 800": [("4", "Lobby", "Borealis", "Demo", 700, "2025-06-01", None)],
}


def test_its_columns_are_measured_filtered_and_grouped(new_database, dialect, tmp_path):
    (tmp_path / "crm.yml").write_text(CATALOG)
    crm = crm_on(build(new_database(dialect), COMPANY), load_catalog(tmp_path / "crm.yml"))
    saved, directory = SavedQuestions(crm), Directory.load(crm, "acme")
    mia = directory.find("Mia Stone")

    def ask(text):
        scope = directory.scope_of(mia)
        return saved.answer(text, Asker(mia, scope, directory, date(2025, 5, 15), language_of(text)))

    for text, rows in ROWS.items():
        answer = ask(text)
        assert answer and answer.listings, (text, answer)
        assert list(answer.listings[0].result.rows) == rows, text
    assert [ask(text) for text in ("total cost", "Hush deals")] == [None, None]
