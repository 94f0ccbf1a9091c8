"""Feishu's codes as our errors. They come under any HTTP status, 200 included."""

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

ADD_THE_APP = 'In the Base, open "…", More, Add Applications (添加文档应用), and add the bot\'s app'
LET_IT_MANAGE = f'{ADD_THE_APP} with "Can manage" (可管理), which advanced permissions need.'
COPY_THE_LINK = "Open the Base in a browser, and copy its address into FEISHU_BASE_URL."
_PUBLISH = "in the developer console, and publish a new version of the app."

_BAD_TOKEN = {99991661, 99991663, 99991664, 99991665}
_TOO_FAST = {99991400, 1254290, 1254291, 1254036}  # the last two: another write, or a copy, is under way
_PASSING = {1254002, 1254607, 1254608, 131001, *range(1255001, 1255006), 1255040}
_NO_SUCH_BASE = {91402, 1254003, 1254040, 131002, 131005}
_NO_SUCH_COLUMN = {1254004, 1254016, 1254024, 1254041, 1254044, 1254045}  # or table
_NO_SUCH_RECORD = {1254006, 1254043}
_NO_SCOPE, _QUOTA_SPENT, _TOO_LARGE, _TOKEN_CONFLICT = 99991672, 99991403, 1254030, 1255006
_NEXT_STEPS = {
    91403: f'{ADD_THE_APP} with "Can edit" (可编辑).',
    131006: f'{ADD_THE_APP} with "Can edit" (可编辑), or make it a member of the wiki\'s space.',
    1254302: LET_IT_MANAGE,
    1254304: LET_IT_MANAGE,
    1254306: "The Base is at a limit of its plan. Ask the organisation's Feishu admin.",
    **dict.fromkeys(_NO_SUCH_BASE, f"There is no such Base in this app's organisation. {COPY_THE_LINK}"),
}


class TokenRefused(Denied):
    """A new one may do."""


class TooLarge(CrmError):
    """A smaller page may do."""


class NoSuchRecord(Rejected):
    pass


class CreatedAlready(Unreachable):
    """Feishu has seen this `client_token`, and does not say what came of it."""


def answer_of(response: httpx2.Response, doing: str) -> dict[str, Any]:
    """Raises for a reply that is not Feishu's own, and for one that asks for patience."""
    try:
        answer = response.json()
    except ValueError:
        answer = None
    code = answer.get("code") if isinstance(answer, dict) else None
    if (response.status_code == 429 and code != _QUOTA_SPENT) or code in _TOO_FAST:
        reset = response.headers.get("x-ogw-ratelimit-reset", "")
        raise Throttled(
            f"Feishu was too busy to {doing} ({code or 429}). Try again in a minute.",
            max(int(reset), 1) if reset.isdecimal() else None,
        )
    if response.status_code >= 500 or code in _PASSING:
        raise Unreachable(
            f"Feishu failed to {doing} ({code or f'HTTP {response.status_code}'}). Try again in a minute."
        )
    if not isinstance(answer, dict) or not isinstance(code, int):
        raise Unreachable(
            f"{response.url.host} did not answer as Feishu does (HTTP {response.status_code}). "
            "Check FEISHU_DOMAIN and HTTPS_PROXY."
        )
    return answer


def refusal(code: int, words: str, doing: str, scope: str, *, is_write: bool) -> CrmError:
    said = f"Feishu refused to {doing}: {words.rstrip('. ')[:300]} ({code})."
    if code in _BAD_TOKEN:
        return TokenRefused(f"{said} Check that the app is enabled {_PUBLISH}")
    if code == _NO_SCOPE:  # whose own words are a list of every scope that would do, and a long address
        return Denied(f"The app lacks a permission to {doing} ({code}). Add {scope} {_PUBLISH}")
    if code == _QUOTA_SPENT:
        return AllowanceSpent(
            f"The organisation has used up this month's Feishu API calls ({code}). "
            "They come back on the 1st, or with a larger plan."
        )
    if code in _NEXT_STEPS:
        synced = " A table that is synced from another source takes no changes." if is_write else ""
        return Denied(f"{said} {_NEXT_STEPS[code]}{synced}")
    if code in _NO_SUCH_COLUMN:
        return SchemaChanged(f"{said} A table or a column was renamed, removed or hidden. Sync again.")
    if code in _NO_SUCH_RECORD:
        return NoSuchRecord("The record is no longer in the Base.")
    if code == _TOKEN_CONFLICT:
        return CreatedAlready(f"{said} It may have the record already, so none was added. Look in the Base.")
    if is_write:
        return Rejected(f"{words} ({code})")
    if code == _TOO_LARGE:
        return TooLarge(f"{said} Move the table's longest texts to another table.")
    return CrmError(f"{said} Look the code up at open.feishu.cn.")


def wrong_credentials(code: int, words: str) -> CrmError:
    if code == _QUOTA_SPENT:
        return refusal(code, words, "sign the app in", "", is_write=False)
    return Denied(
        f"Feishu refused to sign the app in: {words} ({code}). Copy FEISHU_APP_ID and FEISHU_APP_SECRET from "
        "Credentials & Basic Info in the developer console. For a Lark app, also set FEISHU_DOMAIN=lark."
    )
