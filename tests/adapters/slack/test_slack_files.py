import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from adapters.chat.messages import Attachment
from adapters.chat.platform import Refused
from adapters.slack.api import is_slacks
from adapters.slack.settings import SlackSettings

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("url", "ours"),
    [
        ("https://files.slack.com/files-pri/T1-F1/download/deals.csv", True),
        ("http://files.slack.com/deals.csv", False),
        ("https://files.slack.com.example.com/deals.csv", False),
        ("https://files.slack.com@example.com/deals.csv", False),
        ("https://example.com/https://files.slack.com/", False),
        ("", False),
    ],
)
def test_only_slacks_own_hosts_count_as_slack(url, ours):
    assert is_slacks(url, "https://slack.com/api/") is ours


async def test_the_token_reaches_no_other_host_directly_or_by_a_redirect(rig, tmp_path):
    shown = []

    async def elsewhere(request):
        shown.append(request.headers.get("Authorization"))
        return web.Response(text="a,b")

    async def redirecting(_):
        return web.Response(status=302, headers={"Location": str(other.make_url("/deals.csv"))})

    async with (
        RawTestServer(elsewhere, host="127.0.0.1") as other,
        RawTestServer(redirecting, host="127.0.0.1") as slack,
    ):
        platform = rig.adapter(SlackSettings("xoxb-secret", api_url=str(slack.make_url("/api/"))))
        with pytest.raises(Refused, match="only a link"):
            await platform.download(Attachment("a.csv", str(other.make_url("/a"))), tmp_path / "a", 99)
        await platform.download(Attachment("a.csv", str(slack.make_url("/a"))), tmp_path / "a", 99)
    assert (shown, (tmp_path / "a").read_text()) == ([None], "a,b")
