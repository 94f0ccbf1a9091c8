"""The connector and the stand-in, against replies that were recorded from real HubSpot accounts.

Those came from the undated API, whose bodies the dated one keeps.
"""

import json
from datetime import UTC, datetime

import httpx2
import pytest

from adapters.crms.hubspot import HubSpot
from adapters.crms.wire import CrmError, Denied, Rejected, SchemaChanged, Unreachable, Wire
from agent.core.http import Client, bearer
from tests.standins.hubspot.endpoints import route
from tests.standins.hubspot.mirror import account

crm = pytest.fixture(account)
CONTACTS = "/crm/objects/2026-09/contacts"
_FREE = ("properties", "context")  # whose keys depend on what was asked


@pytest.fixture
def recorded(public_data):
    folder = public_data / "recorded/amp-labs-connectors/hubspot"
    return lambda name: json.loads((folder / f"{name}.json").read_text("utf-8"))


def shape(value, path=""):
    """Every path to a value, with the value's type."""
    if isinstance(value, list):
        return {each for item in value for each in shape(item, f"{path}[]")}
    if isinstance(value, dict):
        is_free = path.endswith(_FREE)
        return {each for key in value for each in shape(value[key], f"{path}.{'*' if is_free else key}")}
    return set() if value is None else {(path, type(value).__name__)}


def ids(*numbers):
    return {"inputs": [{"id": str(each)} for each in numbers], "properties": ["email"]}


@pytest.mark.parametrize(
    ("name", "path", "body", "differences"),
    [
        ("post-auth/account-info", "/account-info/2026-09/details", None, ()),
        ("metadata-deals-external-pipelines", "/crm/pipelines/2026-09/deals", None, ()),
        (
            "metadata-deals-properties-sampled",
            "/crm/properties/2026-09/deals",
            None,
            (
                "readOnlyOptions",
                "referencedObjectType",
                "showCurrencySymbol",
                "numberDisplayHint",
                "options[]",
            ),
        ),
        ("read/objects-api/contacts-response", f"{CONTACTS}?limit=1", None, ("url",)),
        ("search/contacts/1-first-page", f"{CONTACTS}/search", {"limit": 1}, ()),
        ("read-via-search/contacts-response", f"{CONTACTS}/search", "read-via-search/contacts-payload", ()),
        ("read/objects-api/contacts-batch", f"{CONTACTS}/batch/read", ids(101, 102), ()),
        ("batch/update/contacts/err-partial-success", f"{CONTACTS}/batch/read", ids(101, 7), ()),
        ("batch/update/contacts/err-duplicate-ids", f"{CONTACTS}/batch/read", ids(101, 101), ()),
        (
            "search/contacts/contacts-to-companies",
            "/crm/associations/2026-09/contacts/companies/batch/read",
            ids(101, 102),
            (),
        ),
        ("search/error-invalid-object", "/crm/objects/2026-09/butterflies/search", {}, ()),
        ("metadata-err-schemas-scope", "/crm/objects/2026-09/leads", None, ()),
        ("batch/create/contacts/err-conflict", CONTACTS, {"properties": {"email": "a@example.com"}}, ()),
        ("batch/create/contacts/err-many-invalid-properties", CONTACTS, {"properties": {"nope": "1"}}, ()),
    ],
)
def test_the_stand_ins_replies_have_the_recorded_shapes(crm, recorded, name, path, body, differences):
    crm.add("contacts", email="a@example.com", customer_id=crm.add("customers", name="Acme"))
    crm.add("contacts", email="b@example.com")
    crm.missing_scopes.add("crm.objects.leads.read")
    body = recorded(body) if isinstance(body, str) else body
    with Client() as client:
        method = "GET" if body is None else "POST"
        reply = client.request(method, crm.url + path, json=body, headers=bearer(crm.token))
    unlike = shape(reply.json()) ^ shape(recorded(name))
    assert [each for each in unlike if not any(word in each[0] for word in differences)] == []


def replaying(crm, replies):
    """A connector that gets these bodies from these endpoints, in turn, and otherwise the stand-in's."""
    real = crm.connector().wire.send

    def send(method, url, **options):
        name, parts = route(method, httpx2.URL(url).path)
        if not (waiting := replies.get((name, *parts))):
            return real(method, url, **options)
        status, body = waiting.pop(0) if len(waiting) > 1 else waiting[0]
        return httpx2.Response(status, json=body)

    return HubSpot(Wire(send, crm.sleep), crm.token, crm.url, crm.clock)


def described(connector, key):
    schema = connector.fields()
    return schema, next(each for each in schema.objects if each.key == key)


def test_recorded_definitions_give_stages_a_currency_and_no_plumbing(crm, recorded):
    connector = replaying(
        crm,
        {
            ("details",): [(200, recorded("post-auth/account-info"))],
            ("pipelines", "0-3"): [(200, recorded("metadata-deals-external-pipelines"))],
            ("properties", "0-3"): [(200, recorded("metadata-deals-properties-sampled"))],
            ("properties", "0-1"): [(200, recorded("metadata-contacts-properties-sampled"))],
        },
    )
    schema, deals = described(connector, "deals")
    assert schema.currency == "USD"
    assert [(each.name, each.outcome, each.probability) for each in schema.stages[3:]] == [
        ("Decision Maker Bought-In", "open", 80),
        ("Contract Sent", "open", 90),
        ("Closed Won", "won", 100),
        ("Closed Lost", "lost", 0),
    ]
    assert [(each.label, each.means, len(each.choices)) for each in deals.fields] == [
        ("Deal Stage", "stage", 7),
        ("Pipeline", None, 1),
        ("Company", "customer_id", 0),
    ]
    assert [(each.label, each.type) for each in described(connector, "contacts")[1].fields] == [
        ("autogen", "boolean"),
        ("Hobby", "text"),
        ("Company", "link"),
    ]


def test_recorded_contacts_are_read_page_by_page_with_their_primary_company(crm, recorded):
    first, second = (recorded(f"search/contacts/{each}") for each in ("1-first-page", "2-second-page"))
    replies = {("associations", "0-1", "0-2"): [(207, recorded("search/contacts/contacts-to-companies"))]}
    connector = replaying(crm, replies)
    schema, contacts = described(connector, "contacts")
    replies |= {("search", "0-1"): [(200, first)], ("list", "0-1"): [(200, first), (200, second)]}

    rows = [row for page in connector.pull(schema, contacts, None) for row in page.rows]

    assert [(row["id"], row["name"], row["phone"], row["customer_id"]) for row in rows] == [
        ("501", "Johnnie Heller", None, "29022297485"),
        ("103107104018", "Johnnie Conroy", "2025550100", None),
    ]


def test_a_recorded_batch_gives_its_rows_and_its_absent_ids(crm, recorded):
    connector = replaying(crm, replies := {})
    schema, contacts = described(connector, "contacts")
    *_, last = connector.pull(schema, contacts, None)
    replies["search", "0-1"] = [(200, recorded("read-via-search/contacts-response"))]
    replies["batch", "0-1"] = [(207, recorded("batch/update/contacts/err-partial-success"))]

    page, *_ = connector.pull(schema, contacts, last.cursor)

    assert [row["name"] for row in page.rows] == ["Siena (updated) Dyer (updated)"]
    assert page.gone == {"unknownIdentifier888": None}

    replies["batch", "0-1"] = [(200, recorded("read/objects-api/contacts-batch"))]
    current = connector.read(schema, contacts, "110338039632")
    assert current.values["email"] == "sam@example.com"
    assert current.modified_at == datetime(2026, 5, 21, 22, 45, 0, 229_000, UTC)


@pytest.mark.parametrize(
    ("status", "name", "error", "words"),
    [
        (409, "batch/create/contacts/err-conflict", Rejected, "^Contact already exists$"),
        (403, "metadata-err-schemas-scope", Denied, "crm.objects.contacts.write"),
        (
            400,
            "batch/create/contacts/err-many-invalid-properties",
            SchemaChanged,
            'says: Property "first000name"',
        ),
    ],
)
def test_a_recorded_refusal_is_passed_on_in_plain_words(crm, recorded, status, name, error, words):
    connector = replaying(crm, {("create", "0-1"): [(status, recorded(name))]})
    with pytest.raises(error, match=words) as raised:
        connector.create(*described(connector, "contacts"), {"name": "Bo Li"}, "key")
    assert "{" not in str(raised.value)


@pytest.mark.parametrize(
    ("status", "body", "error"),
    [(200, {"ok": True}, Unreachable), (200, [], Unreachable), (302, None, CrmError), (403, "No", CrmError)],
)
def test_an_answer_that_is_not_hubspots_points_to_the_address(crm, status, body, error):
    with pytest.raises(error, match="HUBSPOT_API_URL"):
        replaying(crm, {("owners",): [(status, body)]}).fields()
