"""A small made-up company whose every figure can be worked out by eye. Today is Thursday 15 May 2025."""

from datetime import date, datetime

import pytest
from pydantic import TypeAdapter

from agent.conversation.events import Answer, Asker
from agent.crm import schema
from agent.crm.people import Directory
from agent.questions import SavedQuestions
from agent.risk.table import with_risk
from agent.text.language import language_of

TODAY = date(2025, 5, 15)

ROWS = {
    "people": """id, name, role, team, manager_id
        ada, Ada Quill, admin, ,
        mia, Mia Stone, manager, East,
        ann, Ann Reed, rep, East, mia
        bob, Bob Reed, rep, East, mia
        wes, Wes Marsh, manager, West,
        zoe, Zoe Vance, rep, West, wes
        lin, 林晓雯, rep, West, wes""",
    "products": """id, name, list_price
        p1, Breeze Pro, 1000
        p2, Gale, 300""",
    "customers": """id, name, short_name, industry, owner_id
        acme, Acme Corporation, , Retail, ann
        north, Northwind Freight Ltd, , Logistics, ann
        twin1, Twin Peaks, , Hotels, ann
        twin2, Twin Peaks, , Mining, ann
        total, Total, , Energy, ann
        europa, Europa Ltd, , Travel, ann
        global, Global Foods, , Food, ann
        marked, *Star* [x](y), , , bob
        secret, Secretive Labs, , Science, zoe
        hai1, 上海海川医疗有限公司, 海川医疗, 医疗, lin
        hai2, 北京海川物业有限公司, , 地产, lin""",
    "opportunities": """id, name, customer_id, owner_id, product, stage, status, amount, opened_on, \
            expected_close_on, closed_on, next_step, loss_reason
        o1, Acme renewal, acme, ann, Breeze Pro, Proposal, open, 5000, 2025-01-10, 2025-05-31, , Send quote,
        o2, Northwind fleet, north, ann, Gale, Discovery, open, , 2025-05-02, 2025-06-01, , ,
        o3, Walk-in, , ann, , Discovery, open, , 2025-03-01, 2025-04-30, , Call,
        o4, Acme pilot, acme, ann, Breeze Pro, Won, won, 1000, 2025-01-01, , 2025-01-31, ,
        o5, Northwind depot, north, ann, Gale, Won, won, 400, 2025-04-01, , 2025-04-11, ,
        o6, Cash sale, , ann, Gale, Won, won, 50, 2025-04-20, , 2025-04-22, ,
        o7, Acme annex, acme, ann, Gale, Lost, lost, 700, 2025-02-01, , 2025-04-01, , Price
        o8, Acme depot, acme, bob, Breeze Pro, Won, won, 2000, 2024-11-01, , 2024-12-31, ,
        o9, Star lobby, marked, bob, Gale, Won, won, 9000, 2025-04-01, , 2025-05-01, ,
        o10, Secret plan, secret, zoe, Breeze Pro, Won, won, 77777, 2025-01-01, , 2025-02-01, ,
        o11, Peak one, twin1, ann, Gale, Won, won, 11, 2023-01-01, , 2023-02-01, ,
        o12, Peak two, twin2, ann, Gale, Won, won, 22, 2023-01-01, , 2023-03-01, ,
        o13, Refinery, total, ann, Gale, Won, won, 33, 2023-01-01, , 2023-04-01, ,
        o14, 海川食堂, hai1, lin, Gale, Won, won, 600, 2025-01-01, , 2025-03-01, ,
        o15, 海川大堂, hai2, lin, Gale, Won, won, 800, 2025-01-01, , 2025-03-02, ,""",
    "conversations": """id, customer_id, opportunity_id, owner_id, started_at, summary
        c1, acme, o1, ann, 2025-04-01T09:00, Met
        c2, acme, o1, ann, 2025-04-30T23:30, Demo
        c3, acme, o1, ann, 2025-05-05T09:00, Prices
        c4, acme, o1, ann, 2025-05-13T09:00, Terms
        c5, north, o2, ann, 2025-05-14T09:00, Intro
        c6, acme, o8, bob, 2025-05-12T09:00, Thanks""",
    "task_evaluations": """id, conversation_id, completed
        e1, c1, 1
        e2, c2, 1
        e3, c2, 0
        e4, c3, 0
        e5, c3, 0
        e6, c3, 0
        e7, c4, 1
        e8, c6, 1""",
    "skill_evaluations": """id, conversation_id, skill, score
        s1, c3, Closing, 2
        s2, c4, Closing, 3
        s3, c4, Listening, 5
        s4, c6, Closing, 5""",
    "competitor_mentions": """id, conversation_id, competitor
        m1, c1, Zephyr
        m2, c4, Zephyr
        m3, c5, Mistral""",
    "tasks": """id, opportunity_id, customer_id, owner_id, title, due_on, done_on
        t1, o1, acme, ann, Send terms, 2025-05-14,
        t2, o1, acme, ann, Book demo, 2025-04-01, 2025-04-02
        t3, o2, north, ann, Visit, 2025-05-15,
        t4, o2, north, ann, Quote, 2025-06-20,""",
    "orders": """id, customer_id, owner_id, product, quantity, amount, status, ordered_on
        r1, acme, ann, Gale, 2, 600, delivered, 2025-05-01
        r2, acme, ann, Gale, 1, 300, cancelled, 2025-05-02
        r3, north, ann, Breeze Pro, 1, 1000, placed, 2025-04-02""",
    "contacts": """id, customer_id, name, title, is_decision_maker
        k1, acme, Al Buyer, Clerk, 0
        k2, acme, Di Chief, CFO, 1""",
    "deal_dimensions": """id, opportunity_id, dimension, score, assessed_on
        d1, o1, budget, 1, 2025-04-01
        d2, o1, budget, 4, 2025-05-01
        d3, o1, need, 3, 2025-05-01""",
}


def _rows(table):
    header, *lines = ([cell.strip() for cell in line.split(",")] for line in ROWS[table.name].splitlines())
    readers = {date: date.fromisoformat, datetime: datetime.fromisoformat, bool: lambda cell: cell == "1"}
    kinds = [table.c[column].type.python_type for column in header]
    for line in lines:
        cells = (
            readers.get(kind, kind)(cell) if cell else None for kind, cell in zip(kinds, line, strict=True)
        )
        yield {"org": "org", **dict(zip(header, cells, strict=True))}


class Chat:
    """One person's thread. Each answer is stored as JSON before the next question builds on it."""

    def __init__(self, crm, person, today=TODAY, scope=None, **options):
        self.crm = with_risk(crm)
        self.saved, self.previous = SavedQuestions(self.crm, **options), None
        directory = Directory.load(crm, "org")
        person = directory.find(person)
        self._asker = (person, scope or directory.scope_of(person), directory, today)

    def asker(self, language="en"):
        return Asker(*self._asker, language)

    def ask(self, question):
        self.previous = None
        return self.then(question)

    def then(self, question):
        answer = self.saved.answer(question, self.asker(language_of(question)), self.previous)
        stored = TypeAdapter(Answer)
        self.previous = answer and stored.validate_json(stored.dump_json(answer))
        return answer


@pytest.fixture(scope="session")
def chat_with():
    return Chat


@pytest.fixture(scope="session")
def small_crm(new_crm):
    def make(catalog=None):
        crm, engine = new_crm(catalog)
        with engine.begin() as connection:
            connection.execute(schema.organisations.insert(), {"org": "org", "currency": "USD"})
            for name in ROWS:
                table = schema.metadata.tables[name]
                connection.execute(table.insert(), list(_rows(table)))
        return crm

    return make


@pytest.fixture(scope="session")
def crm(small_crm):
    return small_crm()


@pytest.fixture
def ann(crm):
    return Chat(crm, "Ann Reed")


@pytest.fixture
def mia(crm):
    return Chat(crm, "Mia Stone")
