"""A sales team's Base on loopback, behind the handle that every CRM's stand-in has."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from http.server import ThreadingHTTPServer
from threading import RLock, Thread
from typing import NamedTuple
from zoneinfo import ZoneInfo

from adapters.crms.feishu_base import FeishuBase
from adapters.crms.wire import Wire
from agent.core.http import Client
from tests.standins.feishu_base.api import Api, Handler
from tests.standins.feishu_base.shapes import listed
from tests.standins.feishu_base.tables import Column, Record, Table, new_id

STAGES = ("Qualification", "Proposal", "Negotiation", "Closed Won", "Closed Lost")
_OWNER, _CUSTOMER, _DEAL = "负责人 person owner_id", "客户 link customer_id", "商机 link opportunity_id"
_TABLES = {  # each column is its label, its type, and its name in the handle
    "customers": ("客户", "客户名称 text name", "行业 choice industry", "区域 choice region", _OWNER),
    "contacts": (
        "联系人",
        "姓名 text name",
        "职位 text title",
        "邮箱 email email",
        "手机 phone phone",
        _CUSTOMER,
    ),
    "opportunities": (
        *("商机", "商机名称 text name", "客户 two_way_link customer_id", "销售阶段 choice stage", _OWNER),
        *(
            "商机金额 money amount",
            "结单日期 date close_date",
            "赢率 percent probability",
            "下一步 text next_step",
        ),
        *("输单原因 text loss_reason", "创建时间 created"),
    ),
    "tasks": (
        *("任务", "任务标题 text title", "截止日期 date due_on", "是否完成 boolean is_done"),
        *(_OWNER, _CUSTOMER, _DEAL),
    ),
    "conversations": (
        *("跟进记录", "主题 text subject", "跟进内容 text summary", "跟进时间 moment started_at"),
        *("跟进方式 choice channel", "跟进人 person owner_id", _CUSTOMER, _DEAL),
    ),
}
_LEADS_TO = {"customer_id": "customers", "opportunity_id": "opportunities"}
_RARE = {  # added when a test first gives a value
    "currency": ("币种", "choice"),
    "product": ("产品", "choice"),
    "forecast_category": ("预测类别", "choice"),
    "opened_on": ("立项日期", "date"),
    "employees": ("员工人数", "number"),
    "duration": ("时长", "number"),
}


class FeishuBaseStandIn:
    """People are the organisation's, and show only in the cells that name them."""

    VARIANTS = 20

    class Write(NamedTuple):
        action: str
        kind: str
        id: str
        values: dict

    def __init__(self, clock=lambda: datetime.now(UTC), *, is_blank=False):
        self.clock, self.lock = clock, RLock()
        self.app_id, self.app_secret, self.app_token = "cli_base", "base-secret", "bascnSalesTeam0001"
        self.wiki = {"wikcnSalesTeam0001": "bitable", "wikcnHandbook00001": "docx"}
        self.zone_name, self.zone = "Asia/Shanghai", ZoneInfo("Asia/Shanghai")
        self.scopes = {"bitable:app", "wiki:node:read", "contact:user.email:readonly"}
        self.access = "edit"  # or "view", "manage", or None if the app was never added
        self.is_advanced = False
        self.lag = 0
        self.calls_a_second = None  # Feishu's is 20. It counts by the clock, which a test may hold still
        self.meanwhile = lambda request: None  # called while a request is under way
        self.people, self.tables, self.rules, self.requests, self.writes = {}, {}, [], [], []
        self.repeating = set()  # the columns that `fill` made
        self._api = Api(self)
        if not is_blank:
            self._lay_out()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.api, self._client = self._api, Client()
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.link = f"{self.url}/base/{self.app_token}"
        return self

    def __exit__(self, *_):
        self._client.close()
        self._server.shutdown()
        self._server.server_close()

    @property
    def env(self):
        app = {"FEISHU_APP_ID": self.app_id, "FEISHU_APP_SECRET": self.app_secret, "FEISHU_DOMAIN": self.url}
        return app | {"FEISHU_BASE_URL": self.link}

    @property
    def hides_rows(self):
        return self.is_advanced and self.access != "manage"

    def connector(self, sleep=lambda seconds: None, *, link=None, secret=None):
        wire = Wire(partial(self._client.fetch, seconds=30, max_bytes=64 << 20), sleep)
        return FeishuBase(
            wire, link or self.link, self.app_id, secret or self.app_secret, self.url, self.clock
        )

    def add(self, kind, /, **values):
        if kind == "people":
            self.people[person := new_id("ou_")] = {"is_active": True, **values}
            return person
        self.edit(kind, record_id := new_id("rec"), **values)
        return record_id

    def edit(self, kind, record_id, /, **values):
        if kind == "people":
            self.people[record_id] |= values
            return
        with self.lock:
            table = self.tables[kind]
            for key in sorted(values.keys() & _RARE.keys() - {column.key for column in table.columns}):
                self.add_field(kind, *_RARE[key], means=key)
            cells = {table.column(key).id: value for key, value in values.items()}
            self.store(table, table.changed(record_id, cells, self.clock()))

    def delete(self, kind, record_id):
        with self.lock:
            table = self.tables[kind]
            table.put(record_id, None, self.clock())
            for other in self.tables.values():  # the links to it empty, with no new time of modification
                for column in (each for each in other.columns if each.table is table and not each.compute):
                    for row in [each for each in other.rows.values() if not isinstance(each, int)]:
                        if record_id in (ids := listed(row.cells.get(column.id))):
                            left = [each for each in ids if each != record_id] or None
                            other.put(row.id, replace(row, cells=row.cells | {column.id: left}), self.clock())

    def records(self, kind):
        if kind == "people":
            return {person: dict(values) for person, values in self.people.items()}
        with self.lock:
            table = self.tables[kind]
            return {record_id: table.values(table.record(row)) for record_id, row in table.rows.items()}

    def add_table(self, kind, name):
        self.tables[kind] = Table(name, kind, [])

    def add_field(self, kind, label, type, choices=(), *, to=None, **details):
        """`to` is the kind that a link leads to, or that a lookup reads."""
        table = self.tables[kind]
        column = Column(label, type, choices=list(choices), table=self.tables.get(to), **details)
        table.columns.append(column)
        table.revision += 1
        if type == "two_way_link":
            column.table.columns.append(Column(table.name, type, table=table, back_of=column))
            column.table.revision += 1

    def rename_field(self, kind, label, new):
        self.tables[kind].column(label).name = new
        self.tables[kind].revision += 1

    def retype_field(self, kind, label, type):
        """As Feishu does, it keeps the cells that the new type can hold, with their times of modification."""
        table = self.tables[kind]
        column = table.column(label)
        column.type = type
        for row in [each for each in table.rows.values() if not isinstance(each, int)]:
            if (value := _converted(row.cells.pop(column.id, None), type)) is not None:
                row.cells[column.id] = value
                self._offer(column, value)
        table.revision += 1

    def remove_field(self, kind, label):
        self.tables[kind].columns.remove(self.tables[kind].column(label))
        self.tables[kind].revision += 1

    def rule(self, kind, test, message):
        """A real Base applies no rules to the API's writes. This stands for any refusal of one."""
        self.rules.append((kind, test, message))

    def fail(self, fault, times=1, on="any"):
        self._api.faults += [(fault, on)] * times

    def fill(self, deals, custom_fields=0):
        owners = [self.add("people", name=f"销售{n}", email=f"rep{n}@example.com") for n in range(20)]
        customers = [self.add("customers", name=f"客户{n}", owner_id=owners[n % 20]) for n in range(100)]
        table, today = self.tables["opportunities"], self.clock().date()
        variants = [{} for _ in range(self.VARIANTS)]
        for n in range(custom_fields):
            kind = ("text", "number", "choice", "date", "boolean")[n % 5]
            self.add_field("opportunities", f"字段{n}", kind, ("甲", "乙", "丙") if kind == "choice" else ())
            self.repeating.add(column := table.columns[-1].id)
            for v, cells in enumerate(variants):
                cells[column] = (f"说明 {n} {v}", n * v + 0.5, "甲乙丙"[v % 3], today - timedelta(v), True)[
                    n % 5
                ]
        ids = [
            table.column(key).id
            for key in ("name", "stage", "amount", "close_date", "owner_id", "customer_id")
        ]
        stamp = int((self.clock() - timedelta(days=30)).timestamp()) * 1000

        def make(n):
            closes = today + timedelta(n % 90 * (1 if n % 5 < 3 else -1))
            values = (
                f"商机{n}",
                STAGES[n % 5],
                1000 + n % 977 * 100,
                closes,
                owners[n % 20],
                customers[n % 100],
            )
            cells = variants[n % self.VARIANTS] | dict(zip(ids, values, strict=True))
            return Record(f"recF{n:06d}", cells, stamp, stamp)

        table.make = make
        table.rows |= {f"recF{n:06d}": n for n in range(deals)}
        table.revision += 1

    def store(self, table, record):
        for column in table.columns:
            self._offer(column, record.cells.get(column.id))
        table.put(record.id, record, self.clock())

    def person_json(self, person):
        about = self.people[person]
        email = about.get("email") if "contact:user.email:readonly" in self.scopes else None
        return {"id": person, "name": about["name"], "en_name": about["name"], "email": email or ""}

    def _offer(self, column, value):
        """An unknown value makes an option."""
        if value and column.type in ("choice", "choices"):
            chosen = value.split("; ") if column.type == "choices" else [value]
            column.choices += [each for each in chosen if each not in column.choices]

    def _lay_out(self):
        for kind, (name, *columns) in _TABLES.items():
            self.add_table(kind, name)
            for column in (*columns, "最后更新时间 modified"):
                label, type, means = (*column.split(), None)[:3]
                choices = (
                    STAGES
                    if means == "stage"
                    else ("电话", "会议", "拜访", "邮件", "备注")
                    if means == "channel"
                    else ()
                )
                self.add_field(kind, label, type, choices, to=_LEADS_TO.get(means), means=means)


def _converted(value, type):
    if value is None or type in ("text", "choice"):
        return value and (f"{value:g}" if isinstance(value, float) else str(value))
    try:
        return (
            date.fromisoformat(str(value))
            if type == "date"
            else bool(value)
            if type == "boolean"
            else float(value)
        )
    except (TypeError, ValueError):
        return None
