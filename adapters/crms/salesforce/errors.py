"""What Salesforce's refusals stand for, and what a person can do about each."""

import re
from typing import Any

import httpx2

from adapters.crms.wire import (
    AllowanceSpent,
    CrmError,
    Denied,
    Rejected,
    SchemaChanged,
    Throttled,
    Unreachable,
)

_APP = "Setup > External Client App Manager"
_KEY = f"Set SALESFORCE_CLIENT_ID and SALESFORCE_CLIENT_SECRET to the consumer key and secret in {_APP}."
_DOMAIN = "Set SALESFORCE_URL to the address in Setup > My Domain, such as https://acme.my.salesforce.com."
_AT_SIGN_IN = (  # by words in the refusal
    ("invalid_client", _KEY),
    ("this domain", _DOMAIN),
    ("no valid scopes", f"Give the app the scope `api` in {_APP}."),
    ("inactive", f"Activate the run-as user, or choose another in the app's policies in {_APP}."),
    ("ip restricted", f"Allow this machine's address in the run-as user's profile, or relax that in {_APP}."),
    ("", f"In {_APP}, enable the client credentials flow and choose a run-as user in the app's policies."),
)
_NO_RIGHT = ("INSUFFICIENT_ACCESS", "INVALID_FIELD_FOR_INSERT_UPDATE", "CANNOT_INSERT_UPDATE_ACTIVATE_ENTITY")
_MALFORMED_VALUE = ("JSON_PARSER_ERROR", "INVALID_TYPE_ON_FIELD_IN_RECORD")


class SessionEnded(Denied):
    """A token lasts as long as the org says, which it does not tell."""


class Missing(SchemaChanged):
    """No such record or object, for the run-as user."""


class Outdated(CrmError):
    """The record has changed since the time that a write named."""


class Forbidden(Denied):
    """One object is closed to the run-as user, where the API as a whole is not."""


class Unanswerable(CrmError):
    """A read that is refused for a reason not known here."""


UNREADABLE = (SchemaChanged, Forbidden, Unanswerable)


def check_sign_in(response: httpx2.Response) -> None:
    _check_passing(response)
    if response.status_code == 200:
        return
    said = body_of(response)
    if not (isinstance(said, dict) and "error" in said):
        raise Denied(f"{response.url.host} is no Salesforce org (HTTP {response.status_code}). {_DOMAIN}")
    words = f"{said['error']}: {said.get('error_description', '')}"
    if "rate exceeded" in words.lower():
        raise Throttled("Salesforce has had too many sign-ins this hour. The next sync tries again.", 600)
    step = next(step for sign, step in _AT_SIGN_IN if sign in words.lower())
    raise Denied(f"Salesforce refused the sign-in ({words}). {step}")


def check(response: httpx2.Response) -> None:
    _check_passing(response)
    if response.is_success:
        return
    status, said = response.status_code, body_of(response)
    errors = [each for each in said if isinstance(each, dict)] if isinstance(said, list) else []
    code = str(errors[0].get("errorCode")) if errors else f"HTTP {status}"
    words = _words(errors) or code
    _check_access(status, code, words)
    if (status == 403 or code.startswith(_NO_RIGHT)) and response.request.method == "GET":
        raise Forbidden(
            f"Salesforce denied the run-as user access ({words}). Give that user Read and View All on "
            "accounts, contacts, leads and opportunities."
        )
    if status == 412:
        raise Outdated(words)
    if code in ("NOT_FOUND", "ENTITY_IS_DELETED", "INVALID_TYPE"):
        raise Missing(
            f"Salesforce no longer shows a record or an object to the run-as user ({words}). "
            "Give that user Read and View All on the object, then run `salescoach sync`."
        )
    if code in ("INVALID_FIELD", *_MALFORMED_VALUE):
        raise SchemaChanged(
            f"A field in Salesforce was renamed, retyped, removed or hidden from the run-as user ({words}). "
            "Run `salescoach sync` to read the fields again."
        )
    if code in ("INVALID_QUERY_LOCATOR", "QUERY_TIMEOUT"):
        raise Unreachable(f"Salesforce gave up on a query ({code}). The next sync starts it again.")
    if errors and response.request.method != "GET":
        raise refusal(errors)
    raise Unanswerable(f"Salesforce refused a request ({words}). If `salescoach sync` fails too: {_DOMAIN}")


def refusal(errors: list[dict[str, Any]]) -> Rejected:
    """Of a write. A missing right is one too, since it may hold for this record alone."""
    words = _words(errors) or "Salesforce refused the change, and gave no reason."
    codes = [str(each.get("errorCode") or each.get("statusCode")) for each in errors]
    if any(code.startswith(_NO_RIGHT) for code in codes) and re.search("access|security", words):
        words += " (An admin can give the run-as user Create and Edit on the object and its fields.)"
    return Rejected(words, tuple(name for each in errors for name in each.get("fields") or ()))


def body_of(response: httpx2.Response) -> Any:
    try:
        return response.json(parse_int=float)
    except ValueError:
        return None


def _check_passing(response: httpx2.Response) -> None:
    if response.status_code == 429:
        wait = response.headers.get("Retry-After", "")
        raise Throttled(
            "Salesforce asks for fewer requests. The next sync tries again.",
            float(wait) if wait.isdecimal() else None,
        )
    if response.is_server_error:
        raise Unreachable(
            f"Salesforce is not answering (HTTP {response.status_code}). "
            "See status.salesforce.com; the next sync tries again."
        )


def _check_access(status: int, code: str, words: str) -> None:
    if status == 401:
        raise SessionEnded(
            f"Salesforce does not accept the token that it gave ({words}). In {_APP}, check that the app has "
            "the scope `api` and that its run-as user is active."
        )
    if code == "UNABLE_TO_LOCK_ROW" or (code == "REQUEST_LIMIT_EXCEEDED" and "concurrent" in words.lower()):
        raise Throttled(f"Salesforce is busy ({words}). The next sync tries again.")
    if code.startswith("API_") or "not enabled for this organization" in words.lower():
        raise Denied(
            f"Salesforce's API is closed to the run-as user ({words}). Give that user the permission "
            "API Enabled. Professional Edition has the API only as an add-on."
        )
    if code == "REQUEST_LIMIT_EXCEEDED":
        raise AllowanceSpent(
            "The org has used up its API requests for the last 24 hours. Syncing goes on by itself as they "
            "free up; Setup > System Overview shows the use."
        )


def _words(errors: list[dict[str, Any]]) -> str:
    """An error in a query first quotes the query."""
    said = (re.split(r"ERROR at Row:\d+:Column:\d+", str(each.get("message") or ""))[-1] for each in errors)
    return " ".join(" ".join(said).partition("If you are attempting")[0].split())
