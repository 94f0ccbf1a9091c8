from datetime import date

import pytest

from adapters.crms.feishu_base import FeishuBase
from adapters.crms.wire import AllowanceSpent, Denied, Unreachable
from tests.standins.feishu_base import FeishuBaseStandIn
from tests.standins.feishu_base.reader import Clock, Copy

DEALS = "opportunities"
WIKI = "https://acme.invalid/wiki/wikcnSalesTeam0001"


@pytest.fixture
def base():
    with FeishuBaseStandIn(Clock()) as base:
        yield base


@pytest.mark.parametrize(
    ("link", "first"),
    [
        ("https://acme.invalid/base/bascnSalesTeam0001", "客户"),
        (" acme.invalid/base/bascnSalesTeam0001/?table={}&view=vew1#x\n", "商机"),
        (WIKI + "?from=from_copylink&table={}", "商机"),
        (WIKI + "?table=blkDashboard", "客户"),
    ],
)
def test_a_link_gives_the_base_and_its_first_table_and_its_host_is_sent_nothing(base, link, first):
    connector = base.connector(link=link.format(base.tables[DEALS].id))
    send = connector.wire.send

    def only_to_the_api(method, url, **options):
        assert url.startswith(f"{base.url}/open-apis/")
        return send(method, url, **options)

    connector.wire.send = only_to_the_api
    labels = [each.label for each in connector.fields().objects]

    assert (labels[0], len(labels)) == (first, 5)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("bascnSalesTeam0001", "not the address of a Base"),
        ("https://acme.invalid/share/base/view/shrcnSalesTeam0001", "A shared view or form will not do"),
        ("https://[acme/base/bascnSalesTeam0001", "not the address of a Base"),
        ("https://acme.invalid/base/bascnSomeOtherBase", "no such Base.*FEISHU_BASE_URL"),
        ("https://acme.invalid/wiki/wikcnSomeOtherPage", "no such Base.*FEISHU_BASE_URL"),
        ("https://acme.invalid/wiki/wikcnHandbook00001", "is a docx.*FEISHU_BASE_URL"),
    ],
)
def test_a_wrong_link_is_named(base, link, message):
    with pytest.raises(Denied, match=message):
        base.connector(link=link).fields()


def test_the_secret_goes_unencrypted_only_to_loopback(base):
    with pytest.raises(Denied, match="FEISHU_DOMAIN"):
        FeishuBase(base.connector().wire, base.link, "cli_a", "secret", "http://open.invalid")


def test_a_wrong_secret_is_named_and_not_repeated(base):
    with pytest.raises(Denied, match=r"app secret invalid.*FEISHU_APP_SECRET") as refusal:
        base.connector(secret="hunter2").fields()
    assert "hunter2" not in str(refusal.value)
    assert len(base.requests) == 1


@pytest.mark.parametrize(
    ("link", "setting", "value", "message"),
    [
        (None, "access", None, "Add Applications"),
        (WIKI, "access", None, "Add Applications.*wiki's space"),
        (None, "scopes", set(), "Add bitable:app in the developer console"),
        (WIKI, "scopes", {"bitable:app"}, "Add wiki:node:read in the developer console"),
    ],
)
def test_a_missing_permission_is_named(base, link, setting, value, message):
    setattr(base, setting, value)

    with pytest.raises(Denied, match=message):
        base.connector(link=link).fields()


def test_the_admin_is_told_when_people_come_without_addresses(base):
    base.add(DEALS, owner_id=base.add("people", name="李雷", email="lilei@example.com"))
    base.scopes = {"bitable:app"}

    [note] = base.connector().fields().notes
    assert "contact:user.email:readonly" in note


@pytest.mark.parametrize(
    ("fault", "error", "message", "tries"),
    [
        ("spent", AllowanceSpent, "this month's Feishu API calls.*on the 1st", 1),
        ("not_ready", Unreachable, r"failed to open the Base \(1254607\). Try again", 5),
        ("too_fast", Unreachable, "too busy", 5),
        ("expired", Denied, "Check that the app is enabled", 2),
    ],
)
def test_a_lasting_fault_is_named_and_tried_only_as_often_as_can_help(base, fault, error, message, tries):
    base.fail(fault, times=9)

    with pytest.raises(error, match=message):
        base.connector().fields()
    assert [request.name for request in base.requests].count("app") == tries


def test_the_token_is_renewed_before_it_expires_and_the_rate_is_waited_out(base):
    base.calls_a_second = 2
    connector = base.connector(sleep=base.clock.advance)
    assert len(connector.fields().objects) == 5
    base.clock.advance(7000)
    base.requests.clear()
    connector.fields()

    assert [request.name for request in base.requests[:2]] == ["token", "app"]


def test_feishus_own_sdk_calls_the_stand_in_and_reads_what_we_do(base):
    import lark_oapi as lark
    from lark_oapi.api.bitable import v1
    from lark_oapi.api.wiki.v2 import GetNodeSpaceRequest

    base.add_field(DEALS, "折后", "formula", holds="money", compute=lambda deal: deal["amount"] * 0.9)
    li = base.add("people", name="李雷", email="lilei@example.com")
    client = lark.Client.builder().app_id(base.app_id).app_secret(base.app_secret).domain(base.url).build()
    api, table = client.bitable.v1, base.tables[DEALS].id

    def call(method, request, **parts):
        builder = request.builder()
        for name, value in parts.items():
            builder = getattr(builder, name)(value)
        response = method(builder.build())
        assert response.success(), response.msg
        return response.data

    node = call(client.wiki.v2.space.get_node, GetNodeSpaceRequest, token="wikcnSalesTeam0001").node
    app = call(api.app.get, v1.GetAppRequest, app_token=node.obj_token).app
    tables = call(api.app_table.list, v1.ListAppTableRequest, app_token=app.app_token, page_size=3)
    assert (app.time_zone, app.is_advanced, tables.total, tables.has_more) == (
        "Asia/Shanghai",
        False,
        5,
        True,
    )
    assert (tables.items[2].table_id, tables.items[2].revision) == (table, base.tables[DEALS].revision)

    where, records = {"app_token": app.app_token, "table_id": table}, api.app_table_record
    listed = call(api.app_table_field.list, v1.ListAppTableFieldRequest, **where).items
    columns = {column.field_name: column.property for column in listed}
    assert columns["销售阶段"].options[1].name == "Proposal"
    assert columns["商机金额"].currency_code == columns["折后"].type.ui_property.currency_code == "CNY"
    assert columns["客户"].table_id == base.tables["customers"].id

    cells = {"商机名称": "华辰二期", "商机金额": 100, "负责人": [{"id": li}], "结单日期": 1803830400000}
    new = v1.AppTableRecord({"fields": cells})
    deal = call(records.create, v1.CreateAppTableRecordRequest, **where, request_body=new).record.record_id
    change = v1.AppTableRecord({"fields": {"销售阶段": "新阶段"}})
    call(records.update, v1.UpdateAppTableRecordRequest, **where, record_id=deal, request_body=change)
    query = {"automatic_fields": True, "sort": [{"field_name": "最后更新时间", "desc": True}]}
    body = v1.SearchAppTableRecordRequestBody(query)
    [found] = call(records.search, v1.SearchAppTableRecordRequest, **where, request_body=body).items
    assert found.last_modified_time == base.clock().timestamp() * 1000
    assert found.fields["商机名称"] == [{"text": "华辰二期", "type": "text"}]

    copy = Copy(base, DEALS)
    copy.pull()
    ours = copy.labelled(deal)
    assert (ours["销售阶段"], ours["结单日期"], ours["折后"]) == ("新阶段", date(2027, 3, 1), 90)

    assert call(records.delete, v1.DeleteAppTableRecordRequest, **where, record_id=deal).deleted
    body = v1.BatchGetAppTableRecordRequestBody({"record_ids": [deal]})
    batch = call(records.batch_get, v1.BatchGetAppTableRecordRequest, **where, request_body=body)
    assert (batch.records, batch.absent_record_ids) == ([], [deal])
