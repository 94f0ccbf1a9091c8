from datetime import UTC, datetime

import docx
import pytest

from agent.abilities.calls.formats import read_transcript
from agent.abilities.calls.start_time import start_of
from agent.core.errors import InputRefused
from agent.crm import schema
from agent.crm.importing import import_files

pytestmark = pytest.mark.quick


TEAMS = "Weekly\nJune 3, 2025, 4:00PM\n1m 6s\n\nAnn started transcription\n\nAnn   0:04\nHello\nthere.\n\n王芳   1:05\n你好。\nAnn stopped transcription"  # noqa: E501
LAYOUTS = {
    "teams vtt": "WEBVTT\n\nab/1-0\n00:00:04.1 --> 00:00:05.0\n<v Ann>Hello\nthere.</v>\n\nNOTE x\n\nab/2-0\n"
    "00:01:05.000 --> 00:01:06.000\n<v 王芳>你好。</v>",
    "zoom vtt": "WEBVTT\n\n1\n00:00:04.000 --> 00:00:05.000\nAnn: Hello\n\n2\n00:00:05.000 --> 00:00:06.000\n"
    "Ann: there.\n\n3\n00:01:05.000 --> 00:01:06.000\n王芳: 你好。",
    "srt": "1\r\n00:00:04,000 --> 00:00:05,000\r\nAnn: <i>Hello</i>\r\nthere.\r\n\r\n2\r\n"
    "00:01:05,000 --> 00:01:06,000\r\n王芳：你好。",
    "old teams": "0:0:4.100 --> 0:0:8.250\nAnn\nHello there.\n0:1:5.0 --> 0:1:6.0\n王芳\n你好。",
    "teams": TEAMS,
    "feishu": "2025年6月3日 下午 4:00|1分钟 6秒\n\n关键词:\n价格\n\n文字记录:\nAnn 00:04 \nHello there.\n\n"
    "王芳 00:01:05.161\n你好。",
}
SAID = [("Ann", 4, "Hello there."), ("王芳", 65, "你好。")]


def said(path):
    return [(line.speaker, line.seconds, line.text) for line in read_transcript(path).lines]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_lines(tmp_path, layout, encoding):
    (tmp_path / "a.txt").write_bytes(LAYOUTS[layout].encode(encoding))
    assert said(tmp_path / "a.txt") == SAID


def test_a_teams_document_is_read(tmp_path):
    document = docx.Document()
    for paragraph in TEAMS.split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(tmp_path / "a.docx")
    assert said(tmp_path / "a.docx") == SAID


def test_zooms_times_of_day_become_times_into_the_call(tmp_path):
    (tmp_path / "a.txt").write_text("[Ann] 23:59:30\nHello.\n\n[Dana] 00:00:10\nSee you at 10:30")
    assert said(tmp_path / "a.txt") == [("Ann", 0, "Hello."), ("Dana", 40, "See you at 10:30")]


@pytest.mark.parametrize(
    ("name", "layout"),
    [("GMT20250603-160012_Recording.vtt", "zoom vtt"), ("a.txt", "teams"), ("a.txt", "feishu")],
)
def test_the_start_comes_from_the_name_or_the_header(tmp_path, name, layout):
    (path := tmp_path / name).write_text(LAYOUTS[layout], "utf-8")
    assert start_of(read_transcript(path), path, UTC) == datetime.fromisoformat("2025-06-03 16:00")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.vtt", b"", "empty"),
        ("a.vtt", b"WEBVTT\n", "No speech"),
        ("a.txt", b"Name: Ann\nTeam: East\nRole: rep", "No speech"),
        ("a.txt", b"\0\0\1\2" * 99, "not text"),
        ("a.docx", b"not a zip", "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputRefused, match=cause):
        read_transcript(tmp_path / name)


async def test_the_owner_is_never_guessed(floor):
    with pytest.raises(InputRefused, match=r"--owner.*Ann Archer"):
        floor.add(owner=None)


async def test_importing_again_replaces(floor):
    first = floor.add()
    assert (first.customer, first.deal) == ("Acme Freight", "Acme Freight depot")
    assert floor.add("renamed.vtt", owner=None).id == first.id
    assert floor.add(talk=[("Ann Archer", "Corrected.")]).id == first.id
    assert [line.text for line in floor.store.lines(first.id)] == ["Corrected."]


async def test_a_transcript_joins_the_call_that_the_crm_logged(floor):
    logged = {"id": "v1", "owner_id": "ann", "customer_id": "c1", "summary": "By hand."}
    floor.insert(schema.conversations, logged | {"started_at": datetime.fromisoformat("2025-06-17 10:05")})
    assert floor.add().id == "v1"
    floor.store.remove("v1", floor.asker().today)
    assert (floor.store.call("v1")["summary"], floor.store.lines("v1")) == ("By hand.", [])


async def test_a_full_export_does_not_retire_an_imported_call(floor):
    call = floor.add()
    (export := floor.folder / "calls.csv").write_text(
        "id,owner,started_at,summary\nv9,Bob Baker,2025-06-01 09:00,Met\n"
    )
    import_files(
        floor.home.built_in, "default", [export], now=floor.home.clock(), kind="conversations", full=True
    )
    assert {row["id"] for row in floor.store.rows(schema.conversations)} == {call.id, "v9"}
