"""Folders and URLs that are imported on a schedule."""

import asyncio
import base64
import os
import random
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from functools import partial

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from sqlalchemy import text

from agent.core.errors import InputRefused
from bot.home import Home
from bot.refreshing import child_process, folders, refresher, urls
from bot.refreshing.folders import arrange
from bot.refreshing.options import Options
from bot.refreshing.refresher import Watcher
from bot.refreshing.sources import Sources
from bot.settings import Settings
from bot.state.vault import Vault
from bot.turn.chats import Chats
from tests.command_line import CommandLine
from tests.serving import serving

START = datetime(2026, 3, 20, 9, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def deals(amount, ids=("d1",)):
    return "Deal ID,Owner,Stage,Amount\n" + "".join(f"{each},Ann Archer,Won,{amount}\n" for each in ids)


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """Saves the seconds that a new process takes to start. The command line's tests do start one."""

    async def run(home, request):
        work = partial(child_process.run_import, request=request)
        return await asyncio.to_thread(child_process._outcome, Home(home.settings, home.clock), work)

    monkeypatch.setattr(refresher, "import_apart", run)


def watcher_of(home):
    return Watcher(home, Chats(home.records, [], home.directory, None))


class Site:
    """A home with one source, and a clock that moves an hour before each tick."""

    def __init__(self, folder):
        self.now, self.drop = START, folder / "drop"
        self.drop.mkdir()
        variables = {"SALESCOACH_HOME": str(folder / "home"), "SALESCOACH_TIME_ZONE": "UTC"}
        self.home = Home(Settings.of(variables), lambda: self.now)
        self.sources = Sources(self.home.real_records, self.home.vault)
        self.watcher = watcher_of(self.home)

    def add(self, location=None, *, full=False):
        self.sources.add(str(location or self.drop), "1h", full=full)

    def write(self, name, content, ago=timedelta()):
        (self.drop / name).write_text(content)
        os.utime(self.drop / name, ((self.now - ago).timestamp(),) * 2)

    async def tick(self, after=HOUR):
        self.now += after
        await self.watcher.tick()
        return self.source.state

    @property
    def source(self):
        [source] = self.sources.all()
        return source

    @property
    def amounts(self):
        with self.home.built_in.connect() as connection:
            return dict(
                connection.execute(
                    text("SELECT id, amount FROM opportunities WHERE retired_on IS NULL")
                ).all()
            )

    @property
    def imports(self):
        return len(self.home.audit.latest(100))

    @property
    def refreshed_at(self):
        return self.home.crm.organisation("default").refreshed_at


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.home.close()


async def test_a_folder_is_imported_when_due_and_its_clutter_is_not(site):
    site.add()
    assert await site.tick() == "waiting"
    for clutter in ("~$deals.xlsx", "._deals.csv", ".~lock.deals.csv#", "deals.csv.part", "README.txt"):
        site.write(clutter, "\0")
    (site.drop / "archive.csv").mkdir()
    site.write("deals.csv", deals(1))
    assert await site.tick(HOUR / 2) == "waiting"
    assert await site.tick(HOUR / 2) == "ok"
    assert site.amounts == {"d1": 1}


async def test_an_unchanged_export_is_not_imported_and_makes_nothing_fresh(site):
    site.add()
    site.write("deals.csv", deals(1), ago=9 * DAY)
    await site.tick()
    await site.tick()
    for name in ("deals.csv", "deals 2026-03-21.csv"):
        site.write(name, deals(1))
        await site.tick(DAY)
    assert (site.imports, site.refreshed_at) == (1, START - 9 * DAY)
    await refresher.Refresh(site.home, site.source, Options(dates="dmy")).run()
    assert (site.imports, site.refreshed_at) == (2, START - 9 * DAY)


async def test_a_file_that_is_being_written_waits_for_the_next_tick(site, monkeypatch):
    site.add()
    site.write("deals.csv", deals(1))
    assert await site.tick(timedelta(seconds=30)) == "waiting"
    assert site.source.status.remark == "deals.csv is still being written."
    copy = folders.shutil.copyfile
    with monkeypatch.context() as patch:
        patch.setattr(
            folders.shutil, "copyfile", lambda *ends: (copy(*ends), site.write("deals.csv", deals(12)))[0]
        )
        assert await site.tick(timedelta(minutes=1)) == "waiting"
    await site.tick(timedelta(minutes=1))
    assert (site.amounts, site.imports) == ({"d1": 12}, 1)


async def test_an_older_export_never_overwrites_a_newer_one(site):
    site.add()
    site.write("deals_2026-03-19.csv", deals(19), ago=HOUR)
    site.write("deals_2026-03-09.csv", deals(9))
    await site.tick()
    site.write("deals_2026-03-18.csv", deals(18))
    await site.tick()
    (site.drop / "deals_2026-03-19.csv").unlink()
    await site.tick()
    assert (site.amounts, site.imports) == ({"d1": 19}, 1)
    assert "older than" in site.source.status.remark


async def test_exports_that_arrived_between_two_looks_are_imported_in_order(site):
    site.add()
    site.write("deals_20260316.csv", deals(16))
    await site.tick()
    site.write("deals_20260317.csv", deals(17, ["d1", "d2"]))
    site.write("deals_20260318.csv", deals("lots"))
    site.write("deals_20260319.csv", deals(19))
    assert await site.tick() == "ok"
    assert site.amounts == {"d1": 19, "d2": 17}
    assert "deals_20260318.csv row 2" in site.source.status.remark


@pytest.mark.parametrize(
    "form",
    [
        "deals_%Y-%m-%d.csv",
        "%Y%m%d_%H%M%S deals.xlsx",
        "report-%Y-%m-%d-%H-%M-%S.csv",
        "商机%Y年%-m月%-d日.csv",
        "Deals %d.%m.%Y.csv",
        "Deals %m-%d-%Y (1).csv",
        "deals %-d %b %Y.csv",
        "deals %B %-d, %Y.csv",
        "report%s000.csv",
    ],
)
def test_dates_in_names_order_a_series_whenever_its_files_were_copied(form):
    chance = random.Random(form)
    moments = [START - DAY * days - HOUR * chance.random() for days in sorted(chance.sample(range(900), 30))]
    names = [moment.strftime(form) for moment in reversed(moments)]
    [series] = arrange([(name, START - HOUR * chance.random(), 1) for name in names], START).values()
    assert [version.name for version in series] == names


def test_regions_parts_and_years_are_series_of_their_own():
    names = ["east.csv", "west.csv", "deals 1.csv", "deals 2.csv", "deals 2024.csv", "deals 2025.csv"]
    assert len(arrange([(name, START, 1) for name in names], START)) == len(names)


async def test_a_full_source_retires_only_what_all_its_files_lack(site):
    site.add(full=True)
    site.write("east.csv", deals(1, "abc"))
    site.write("west.csv", deals(1, "xyz"))
    await site.tick()
    site.write("east.csv", deals(1, "ab"))
    await site.tick()
    assert set(site.amounts) == set("abxyz")


async def test_two_processes_import_a_file_once(site):
    site.add()
    site.write("deals.csv", deals(1))
    other = watcher_of(Home(site.home.settings, site.home.clock))
    await asyncio.gather(site.tick(), other.tick())
    assert site.imports == site.source.status.imports == 1


async def test_a_crash_after_the_commit_does_not_import_again(site):
    site.add()
    site.write("deals.csv", deals(1))
    before = site.source
    await site.tick()
    site.sources.note(before, before.status)
    assert (await site.tick(), site.imports) == ("ok", 1)


async def test_a_url_is_asked_whether_it_changed_and_an_older_copy_is_left(site):
    served, asked = {"body": deals(1), "at": START - DAY}, []

    async def answer(request):
        asked.append(request.headers)
        tag = f'"{hash(served["body"])}"'
        if request.headers.get("If-None-Match") == tag:
            return web.Response(status=304)
        modified = format_datetime(served["at"], usegmt=True)
        return web.Response(text=served["body"], headers={"ETag": tag, "Last-Modified": modified})

    async with RawTestServer(answer, host="127.0.0.1") as server:
        site.add(f"http://ann:p%40ss@127.0.0.1:{server.port}/export")
        await site.tick()
        await site.tick()
        served.update(body=deals(2), at=START - 2 * DAY)
        await site.tick()
        assert (site.amounts, site.imports, site.refreshed_at) == ({"d1": 1}, 1, START - DAY)
        served.update(body=deals(3), at=START)
        await site.tick()
    assert site.amounts == {"d1": 3}
    assert asked[0]["Authorization"] == f"Basic {base64.b64encode(b'ann:p@ss').decode()}"
    assert "If-Modified-Since" in asked[1]


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("401", "HTTP 401"),
        ("503", "HTTP 503"),
        ("page", "is a web page"),
        ("cut", "download failed"),
        ("loop", "download failed"),
        ("endless", "over the limit"),
    ],
)
async def test_a_bad_download_changes_nothing_and_shows_no_secret(site, caplog, monkeypatch, fault, reason):
    async def answer(request):
        if fault.isdecimal() or fault == "loop":
            return web.Response(
                status=int(fault.replace("loop", "302")), headers={"Location": request.path_qs}
            )
        if fault == "page":
            return web.Response(text="<html>Sign in</html>")
        response = web.StreamResponse(headers={"Content-Length": "900"} if fault == "cut" else {})
        await response.prepare(request)
        await response.write(deals(1).encode() * (1 if fault == "cut" else 99))
        request.transport.close() if fault == "cut" else await response.write_eof()
        return response

    monkeypatch.setattr(urls, "MAX_BYTES", 1000)
    async with RawTestServer(answer, host="127.0.0.1") as server:
        site.add(f"http://ann:hunter2@127.0.0.1:{server.port}/hunter2/deals.csv?token=hunter2")
        assert await site.tick() == "failed"
    assert reason in site.source.status.failure.reason
    logged = [record.getMessage() for record in caplog.records if not record.name.startswith("aiohttp.")]
    assert "hunter2" not in f"{logged} {site.source!r} {site.source.shown}"
    assert site.amounts == {}


async def test_a_urls_secrets_are_in_no_file_and_a_lost_key_is_explained(site):
    site.add(url := "http://ann:hunter2@127.0.0.1:9/hunter2/deals.csv?token=hunter2")
    assert site.source.address(site.home.vault) == url
    assert not [path for path in site.home.folder.iterdir() if b"hunter2" in path.read_bytes()]
    assert site.home.vault.file.stat().st_mode & 0o077 == 0

    key = site.home.vault.file.read_text().strip()
    site.home.vault.file.unlink()
    assert await site.tick() == "failed"
    assert "Copy secret.key" in site.source.status.failure.reason
    assert site.source.address(Vault(site.home.folder, key)) == url
    site.add(url)
    assert site.source.address(site.home.vault) == url


def test_a_url_with_nothing_to_hide_needs_no_key(site):
    site.add("https://crm.example.com/deals.csv")
    assert site.source.address(site.home.vault) == "https://crm.example.com/deals.csv"
    assert not site.home.vault.file.exists()


@pytest.mark.parametrize(("scheme", "exempt"), [("http", ""), ("https", ""), ("http", "127.0.0.1")])
async def test_a_download_goes_through_the_proxy_unless_its_host_is_exempt(site, monkeypatch, scheme, exempt):
    proxied = []

    async def refuse(request):
        proxied.append(request.method)
        return web.Response(status=403)

    async def export(request):
        return web.Response(text=deals(1))

    async with (
        RawTestServer(refuse, host="127.0.0.1") as proxy,
        RawTestServer(export, host="127.0.0.1") as crm,
    ):
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv(f"{scheme.upper()}_PROXY", f"http://127.0.0.1:{proxy.port}")
        monkeypatch.setenv("NO_PROXY", exempt)
        site.add(f"{scheme}://127.0.0.1:{crm.port}/deals.csv")
        assert await site.tick() == ("ok" if exempt else "failed")
    assert proxied == ([] if exempt else ["CONNECT" if scheme == "https" else "GET"])


async def test_admins_hear_once_of_each_pause_or_failure(office, platform_name, tmp_path):
    await office.start()
    for person in (office.ada, office.mia):
        await office.ask(person, "help")
    export, watcher = tmp_path / "deals.csv", Watcher(office.home, office.services.chats)
    export.write_text(deals(5))
    source = Sources(office.home.real_records, office.home.vault).add(str(export), "1h", full=True)

    async def news():
        before = len(office.direct_messages(office.ada))
        for _ in range(2):
            office.skew += 2 * HOUR
            await watcher.tick()
        return [message.text for message in office.direct_messages(office.ada)[before:]]

    [pause] = await news()
    assert {"slack": "6 of the 7", "feishu": "7 条商机记录中的 6 条"}[platform_name] in pause
    assert f"salescoach sources run {source.id} --force" in pause
    export.write_text(deals(5, [f"d{number}" for number in range(1, 8)]))
    assert await news() == []
    export.write_text(deals("lots"))
    [failure] = await news()
    assert {"slack": 'row 2, "Amount"', "feishu": "第 2 行“Amount”列"}[platform_name] in failure
    assert len(office.direct_messages(office.mia)) == 1


async def test_the_command_line_and_serve_share_a_source_beside_a_stray_bot_py(tmp_path):
    salescoach, site = CommandLine(tmp_path), Site(tmp_path)
    site.now = datetime.now(UTC)
    (tmp_path / "bot.py").write_text("raise SystemExit('the wrong bot')")
    site.write("deals.csv", deals(1, "abc"), ago=2 * HOUR)
    salescoach("sources", "add", "drop", "--full", "--every", "15m")
    async with serving(salescoach) as process, asyncio.timeout(120):
        while site.source.state != "ok":
            assert "Traceback" not in process.log
            await asyncio.sleep(0.1)
    site.write("deals.csv", deals(2, "a"), ago=HOUR)
    assert "unusually many" in salescoach.refusal("sources", "run")
    [listed] = salescoach.json("sources", "list")
    assert (listed["state"], listed["every"]) == ("paused", "15m")
    assert "Retired 2" in salescoach("sources", "run", listed["id"], "--force").stdout
    assert (site.amounts, site.source.state) == ({"a": 2}, "ok")
    salescoach("sources", "remove", "drop")
    assert site.sources.all() == []


@pytest.mark.parametrize(
    ("location", "every"),
    [
        ("ftp://a:hunter2@127.0.0.1/x", "1h"),
        ("a:hunter2@127.0.0.1/x", "1h"),
        ("http://a:hunter2#@x/", "1h"),
        (".", "0h"),
    ],
)
def test_a_source_that_cannot_be_one_is_refused_without_repeating_it(site, location, every):
    with pytest.raises(InputRefused) as refused:
        site.sources.add(location, every, full=False)
    assert "hunter2" not in str(refused.value)
    assert site.sources.all() == []
