"""What goes wrong with an org, and whether each message gives the cause and the next step."""

import httpx2
import pytest

from adapters.crms.salesforce import Salesforce
from adapters.crms.wire import Allowance, AllowanceSpent, Denied, Rejected, SchemaChanged, Unreachable, Wire
from tests.standins.salesforce import SalesforceStandIn
from tests.standins.salesforce.copy import Clock, Copy


@pytest.fixture
def crm():
    with SalesforceStandIn(Clock()) as crm:
        crm.add("opportunities", name="Renewal")
        yield crm


def scripted(url, *replies):
    """A connector with no network, and the addresses that it asks for."""
    asked, replies = [], iter(replies)

    def send(method, address, **_):
        asked.append(address)
        status, body = next(replies)
        content = {"text": body} if isinstance(body, str) else {"json": body}
        return httpx2.Response(status, request=httpx2.Request(method, address), **content)

    return Salesforce(Wire(send, lambda seconds: None), url, "key", "secret"), asked


@pytest.mark.parametrize("setting", ["SALESFORCE_CLIENT_ID", "SALESFORCE_CLIENT_SECRET"])
def test_a_wrong_credential_is_named_and_never_shown(crm, setting):
    crm.env[setting] = "wrong-9137"

    with pytest.raises(Denied, match=f"invalid_client.*{setting}.*External Client App") as refusal:
        crm.connector().fields()

    assert not any(each in str(refusal.value) for each in crm.env.values())
    assert len(crm.requests) == 1


def test_an_app_without_a_run_as_user_is_told_to_choose_one(crm):
    crm.api.has_run_as_user = False

    with pytest.raises(Denied, match=r"no client credentials user enabled.*choose a run-as user"):
        crm.connector().fields()


@pytest.mark.parametrize(
    ("reply", "error", "words"),
    [
        (
            (400, {"error": "invalid_grant", "error_description": "request not supported on this domain"}),
            Denied,
            "My Domain",
        ),
        (
            (400, {"error": "invalid_grant", "error_description": "no valid scopes defined"}),
            Denied,
            "scope `api`",
        ),
        ((400, {"error": "inactive_user", "error_description": "user is inactive"}), Denied, "Activate"),
        ((404, "<html>Not here</html>"), Denied, "no Salesforce org.*SALESFORCE_URL"),
        ((302, ""), Denied, "no Salesforce org.*SALESFORCE_URL"),
        ((200, "<html>Sign in to the Wi-Fi</html>"), Unreachable, "SALESFORCE_URL, and any proxy"),
    ],
)
def test_a_failed_sign_in_gives_the_next_step(reply, error, words):
    with pytest.raises(error, match=words):
        scripted("https://127.0.0.1", reply)[0].fields()


@pytest.mark.parametrize(
    "url",
    [
        "http://acme.example",
        "http://127.0.0.1.example",
        "ftp://127.0.0.1",
        "https://a:b@acme.example",
        "",
        "https://[",
    ],
)
def test_the_secret_goes_only_over_https_or_to_loopback(url):
    connector, asked = scripted(url)

    with pytest.raises(Denied, match="SALESFORCE_URL is not an https:// address"):
        connector.fields()
    assert asked == []


@pytest.mark.parametrize(
    "url", ["acme.my.salesforce.com/", "https://acme.lightning.force.com/lightning/page/home"]
)
def test_an_address_may_be_pasted_from_the_browser(url):
    connector, asked = scripted(url, (404, ""))

    with pytest.raises(Denied):
        connector.fields()
    assert asked == ["https://acme.my.salesforce.com/services/oauth2/token"]


@pytest.mark.parametrize("instance", ["http://acme.example", "http://127.0.0.1:1"])
def test_the_token_does_not_follow_an_instance_off_https(instance):
    connector, asked = scripted("https://127.0.0.1", (200, {"access_token": "t", "instance_url": instance}))

    with pytest.raises(Denied, match="address that Salesforce gave"):
        connector.fields()
    assert len(asked) == 1


@pytest.mark.parametrize("following", ["https://other.example/services/data/x", "@other.example/", None])
def test_the_token_goes_to_the_instance_and_follows_no_page_elsewhere(crm, following):
    connector, asked = scripted(
        "https://127.0.0.1",
        (200, {"access_token": "t", "instance_url": "https://127.0.0.1:2"}),
        (200, {"done": False, "records": [], "nextRecordsUrl": following}),
    )

    with pytest.raises(Unreachable):
        Copy(crm, connector, crm.connector().fields()).sync("Account")
    assert asked[1:] == ["https://127.0.0.1:2/services/data/v68.0/queryAll"]


@pytest.mark.parametrize("fault", ["expired", "throttle", "error"])
def test_a_passing_fault_is_ridden_out(crm, fault):
    copy = Copy(crm)
    crm.fail(fault)

    assert len(copy.sync("Opportunity").of("opportunities")) == 1


@pytest.mark.parametrize(
    ("fault", "error", "words", "requests"),
    [
        ("expired", Denied, "Session expired.*scope `api`", 3),
        ("denied", Denied, "API is disabled.*API Enabled", 1),
        ("spent", AllowanceSpent, "last 24 hours.*System Overview", 1),
        ("error", Unreachable, "HTTP 503.*tries again", 5),
        ("throttle", Unreachable, "busy.*tries again", 5),
    ],
)
def test_a_lasting_fault_says_what_to_do_and_is_not_hammered(crm, fault, error, words, requests):
    copy = Copy(crm)
    crm.fail(fault, times=20)
    crm.requests.clear()

    with pytest.raises(error, match=words):
        copy.sync("Opportunity")
    assert len(crm.requests) == requests
    with pytest.raises(error, match=words):
        copy.connector.fields()


def test_the_allowance_is_read_from_each_reply(crm):
    copy = Copy(crm)
    crm.api.limit, crm.api.used = 15_000, 14_999

    assert copy.sync("Account").connector.wire.allowance == Allowance(limit=15_000, used=15_000)
    with pytest.raises(AllowanceSpent):
        copy.sync("Account")


@pytest.mark.parametrize(
    ("hidden", "note"),
    [
        (["Lead"], "Lead records cannot be read, and are left out. Give the run-as user Read and View All"),
        (["Task"], "Task records cannot be read, and are left out. Give the run-as user Access Activities"),
        (["Opportunity", "Amount", "NextStep"], "Opportunity: Amount, NextStep cannot be read. Give"),
        (["Event", "WhoId", "Description"], "Event: Description, WhoId cannot be read. Give"),
        (["Task", "TaskSubtype"], "Task: TaskSubtype cannot be read. Give"),
        (["OpportunityHistory"], "The history of deals cannot be read"),
        (["Profile"], "Integration users cannot be told from staff"),
    ],
)
def test_what_cannot_be_read_is_a_note_and_the_rest_still_comes(crm, hidden, note):
    acme = crm.add("customers", name="Acme")
    crm.add("tasks", title="Send", customer_id=acme)
    crm.add("conversations", channel="visit", summary="Tour", customer_id=acme)
    crm.hide(*hidden)

    copy = Copy(crm).sync()

    [said] = copy.schema.notes
    assert said.startswith(note)
    assert [len(copy.of(kind)) for kind in ("opportunities", "conversations")] == [1, 1]


def test_without_the_orgs_lists_stages_are_the_picklists_and_deals_say_who_won(crm):
    for name in ("OpportunityStage", "TaskStatus", "Organization", "Group"):
        crm.hide(name)
    deal = crm.add("opportunities", stage="Closed Won")

    copy = Copy(crm).sync()

    assert [(each.name, each.outcome) for each in copy.schema.stages][3] == ("Closed Won", None)
    assert copy.of("opportunities")[deal]["is_won"]


@pytest.mark.parametrize(
    ("name", "permission"), [("User", "View All Users"), ("Opportunity", "Read and View All")]
)
def test_there_is_no_sync_without_users_or_deals(crm, name, permission):
    crm.hide(name)

    with pytest.raises(Denied, match=f"read {name} records. Give the run-as user {permission}"):
        crm.connector().fields()


def test_amounts_in_several_currencies_are_not_read_without_their_rates(crm):
    crm.use_currencies("USD", EUR=0.8)
    crm.hide("CurrencyType")

    with pytest.raises(Denied, match=r"several currencies.*View Setup and Configuration"):
        crm.connector().fields()


def test_a_missing_right_to_write_is_noted_and_named(crm):
    crm.org.tables["Account"].is_writable = False
    copy = Copy(crm)

    assert copy.schema.notes == ("Account records cannot be written. Give the run-as user Create and Edit.",)
    with pytest.raises(Rejected, match=r"insufficient access rights.*Create and Edit"):
        copy.create("Account", name="Acme")


def test_a_permission_that_is_taken_away_does_not_pass_for_a_deletion(crm):
    copy, [deal] = Copy(crm), crm.records("opportunities")
    crm.hide("Opportunity")

    for attempt in (
        lambda: copy.sync("Opportunity"),
        lambda: copy.read("Opportunity", deal),
        lambda: copy.connector.delete(copy.schema, copy.object("Opportunity"), deal),
    ):
        with pytest.raises(SchemaChanged, match="Read and View All"):
            attempt()


@pytest.mark.parametrize(
    ("kind", "value", "change"),
    [
        ("text", "x", lambda crm: crm.rename_field("opportunities", "Size", "Size", api_name="Scale__c")),
        ("text", "x", lambda crm: crm.remove_field("opportunities", "Size")),
        ("text", "x", lambda crm: crm.hide("Opportunity", "Size__c")),
        ("text", "12", lambda crm: crm.retype_field("opportunities", "Size", "number")),
        ("number", 12, lambda crm: crm.retype_field("opportunities", "Size", "text")),
        (
            "moment",
            "2026-03-01T09:00Z",
            lambda crm: crm.org.tables["Opportunity"].live()[1].update(Size__c="2026-03-01"),
        ),
    ],
)
def test_a_field_that_has_changed_is_named_by_a_pull_and_by_a_read(crm, kind, value, change):
    crm.add_field("opportunities", "Size", kind)
    deal, copy = crm.add("opportunities", Size=value), Copy(crm)
    change(crm)

    for attempt in (copy.sync, lambda: copy.read("Opportunity", deal)):
        with pytest.raises(SchemaChanged, match=r"Size__c.*Run `salescoach sync`"):
            attempt()


def test_a_new_label_keeps_the_fields_key(crm):
    crm.add_field("opportunities", "ARR", "money")
    before = Copy(crm).field("Opportunity", "ARR")
    crm.rename_field("opportunities", "ARR", "Annual value")

    assert Copy(crm).field("Opportunity", "Annual value").key == before.key
