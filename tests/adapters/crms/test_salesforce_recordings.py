"""Replies that other projects recorded from real orgs: the stand-in's are shaped alike, and we read them."""

import json
from datetime import UTC, date, datetime

import httpx2
import pytest

from adapters.crms.connector import Schema
from adapters.crms.salesforce.description import described_object
from adapters.crms.salesforce.errors import Missing, SessionEnded, check, check_sign_in
from adapters.crms.salesforce.rows import Translator
from adapters.crms.salesforce.session import API, Session
from adapters.crms.wire import Denied, Rejected, SchemaChanged, Wire
from tests.standins.salesforce import SalesforceStandIn
from tests.standins.salesforce.copy import Clock, Copy

AMP, RESTFORCE = "amp-labs-connectors/salesforce/", "restforce/"
ORG = {"zone": None, "currency": None, "queues": {}, "outsiders": [], "open_status": "", "done_status": ""}
TOKEN = {"access_token": "token"}


@pytest.fixture
def recorded(public_data):
    return lambda name: json.loads((public_data / "recorded" / f"{name}.json").read_text(), parse_int=float)


@pytest.fixture
def crm():
    with SalesforceStandIn(Clock()) as crm:
        acme = crm.add("customers", name="Acme")
        for name in "AB":
            crm.add("opportunities", name=name, amount=5, customer_id=acme)
        crm.delete("customers", crm.add("customers", name="Gone"))
        yield crm


def ask(crm, method, path, token=None, **options):
    form = dict(zip(("client_id", "client_secret"), list(crm.env.values())[1:], strict=True))
    send = crm.connector().wire.send
    granted = send(
        "POST", f"{crm.url}/services/oauth2/token", data=form | {"grant_type": "client_credentials"}
    )
    headers = {"Authorization": f"Bearer {token or granted.json()['access_token']}"}
    return send(method, crm.url + path, headers=headers, **options).json(parse_int=float)


def replaying(*bodies):
    bodies = iter(bodies)
    return Wire(
        lambda method, url, **_: httpx2.Response(200, json=next(bodies), request=httpx2.Request(method, url))
    )


def shape(value):
    if isinstance(value, dict):
        return {key: each if key == "errorCode" else shape(each) for key, each in value.items()}
    return [shape(each) for each in value[:1]] if isinstance(value, list) else type(value)


QUERY, OBJECTS = f"{API}/query?q=SELECT ", f"{API}/sobjects/"


@pytest.mark.parametrize(
    ("name", "method", "path", "options"),
    [
        (
            AMP + "read-opportunity-with-account",
            "GET",
            QUERY + "Id,Name,AccountId,Amount,StageName FROM Opportunity",
            {},
        ),
        (AMP + "unknown-object", "GET", QUERY + "Name FROM Accout", {}),
        (AMP + "unknown-field", "POST", OBJECTS + "Account", {"json": {"AccountNumer": 1}}),
        (AMP + "invalid-field-upsert", "POST", OBJECTS + "Account", {"json": {"MasterRecordId": "x"}}),
        (AMP + "create-ok", "POST", OBJECTS + "Account", {"json": {"Name": "New"}}),
        (AMP + "crm/delete/not-found", "DELETE", OBJECTS + "Account/001ak0000000002AAA", {}),
        (RESTFORCE + "query_empty_response", "GET", QUERY + "Id FROM Lead", {}),
        (RESTFORCE + "query_error_response", "GET", QUERY + "Nothing FROM Lead", {}),
        (RESTFORCE + "expired_session_response", "GET", QUERY + "Id FROM Lead", {"token": "old"}),
        (RESTFORCE + "sobject_describe_error_response", "GET", OBJECTS + "Whizbang/describe", {}),
        (RESTFORCE + "sobject_find_error_response", "GET", OBJECTS + "Account/23foo", {}),
        (RESTFORCE + "auth_error_response", "POST", "/services/oauth2/token", {}),
    ],
)
def test_the_stand_ins_reply_is_shaped_as_the_recorded_one(crm, recorded, name, method, path, options):
    assert shape(ask(crm, method, path, **options)) == shape(recorded(name))


def test_the_stand_in_pages_as_recorded(crm, recorded):
    crm.api.page_size = 1
    first = ask(crm, "GET", QUERY + "Name FROM Opportunity")

    for ours, name in ((first, "first"), (ask(crm, "GET", first["nextRecordsUrl"]), "last")):
        theirs = recorded(f"{RESTFORCE}query_paginated_{name}_page_response")
        theirs["records"][0]["Name"] = theirs["records"][0].pop("Text_Label")
        assert shape(ours) == shape(theirs)


def test_the_stand_in_describes_only_with_keys_that_were_recorded(crm, recorded):
    theirs = recorded(AMP + "metadata/read/custom-object-with-custom-fields")["compositeResponse"][0]["body"]
    crm.add_field("opportunities", "Interests", "multipicklist", ["art"])

    ours = ask(crm, "GET", OBJECTS + "Opportunity/describe")

    assert shape(ours["fields"][-1]).items() <= shape(theirs["fields"][-1]).items()
    assert ours.keys() <= theirs.keys()


def test_recorded_pages_are_followed_until_done(recorded):
    pages = [recorded(f"{RESTFORCE}query_paginated_{each}_page_response") for each in ("first", "last")]
    leads = recorded(AMP + "read-list-leads")  # which is done, and still names a next page
    session = Session(replaying(TOKEN, *pages, leads), "https://127.0.0.1", "", "", Clock())

    assert [each["Text_Label"] for each in session.query("")] == ["First Page", "Last Page"]
    assert session.query("") == leads["records"]


def test_a_recorded_record_with_every_type_is_read_by_its_recorded_description(recorded):
    described = recorded(RESTFORCE + "sobject_describe_success_response")
    for field in described["fields"]:  # the two recordings name the same custom fields differently
        field |= {
            "custom": field["name"].endswith("_Field"),
            "name": field["name"].replace("_Field", "_Label"),
        }
    record = recorded(RESTFORCE + "sobject_find_success_response")
    of = described_object("Account", described, ORG)

    [row] = Translator(Schema((of,)), of).rows([dict.fromkeys(of.own["columns"]) | record])

    types = {each.key: each.type for each in of.fields}
    expected = {
        "Name": ("text", "My First Whizbang"),
        "Checkbox_Label": ("boolean", True),
        "Currency_Label": ("money", 23),
        "Percent_Label": ("percent", 33),
        "Date_Label": ("date", date(2010, 1, 1)),
        "DateTime_Label": ("moment", datetime(2011, 7, 7, 0, 37, tzinfo=UTC)),
        "Picklist_Multiselect_Label": ("choice", "four; six"),
        "TextAreaRich_Label": ("text", "Rich text"),
    }
    assert {key: (types[key], row[key]) for key in expected} == expected


def test_a_recent_description_gives_custom_fields_with_their_choices(recorded):
    body = recorded(AMP + "metadata/read/custom-object-with-custom-fields")["compositeResponse"][0]["body"]

    fields = {each.key: each for each in described_object("Account", body, ORG).fields}

    assert fields.keys() == {"Name", "MailBox__c", "Birthday__c", "Interests__c"}
    assert fields["Interests__c"].choices == ("art", "swimming", "travel")


def test_recorded_deals_are_pulled(crm, recorded):
    schema, page = crm.connector().fields(), recorded(AMP + "read-opportunity-with-account")
    unasked = dict.fromkeys(Copy(crm).object("Opportunity").own["columns"])
    page["records"] = [
        unasked | each | {"SystemModstamp": "2024-07-11T21:22:08.000+0000"} for each in page["records"]
    ]
    connector = crm.connector()
    connector.wire.send = replaying(TOKEN, page, recorded(RESTFORCE + "query_empty_response")).send

    deals = Copy(crm, connector, schema).sync("Opportunity").of("opportunities")

    assert [(each["stage"], each["amount"], each["customer_id"]) for each in deals.values()] == [
        ("Prospecting", 50_000, "001ak00000OKNPHAA5"),
        ("Qualification", 30_000, None),
    ]


@pytest.mark.parametrize(
    ("name", "status", "error", "words"),
    [
        (AMP + "unknown-object", 400, Missing, r"\(sObject type 'Accout' is not supported.\)"),
        (AMP + "unknown-field", 400, SchemaChanged, "No such column 'AccountNumer'"),
        (AMP + "invalid-field-upsert", 400, Rejected, "^Unable to create/update fields: MasterRecordId"),
        (AMP + "crm/delete/not-found", 404, Missing, "entity is deleted"),
        (RESTFORCE + "expired_session_response", 401, SessionEnded, "Session expired"),
        (RESTFORCE + "auth_error_response", 400, Denied, "authentication failure"),
    ],
)
def test_recorded_errors_are_understood(recorded, name, status, error, words):
    reply = httpx2.Response(status, json=recorded(name), request=httpx2.Request("POST", "https://127.0.0.1"))

    with pytest.raises(error, match=words):
        (check_sign_in if "auth" in name else check)(reply)


def test_a_recorded_create_gives_its_id_unless_it_says_that_it_failed(crm, recorded):
    copy = Copy(crm)
    copy.connector.wire.send = replaying(
        recorded(AMP + "create-ok"), recorded(AMP + "success-with-errors")
    ).send

    assert copy.create("Account", "one", name="A") == "001ak00000OQTieAAH"
    with pytest.raises(Rejected, match="malformed id"):
        copy.create("Account", "two", name="B")
