"""Made-up calls, in the layouts that recorders export."""

import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from agent.abilities.calls.formats import read_transcript
from agent.abilities.calls.start_time import start_of
from agent.core.errors import InputRefused
from tests.agent.abilities.knowledge.test_overblown_files import BODY, stuffed
from tests.command_line import CommandLine

pytestmark = pytest.mark.quick


NOTICE = "This editable transcript was computer generated and might contain errors."
LAYOUTS = {
    "meet": "Jun 3, 2025\nAcme: pricing - Transcript\n00:00:04\n \nAnn Archer: Hello\nthere.\n"
    " \n00:01:05\n \n"
    f"Dana Reyes: Too dear.\n \nTranscription ended after 00:02:10\n\n{NOTICE}",
    "meet, after its notes": "Notes\nJun 3, 2025\nSummary\nPrice: it came up\nBudget: none\n📖 Transcript\n"
    "Jun 3, 2025\nAcme - Transcript\n00:00:04\nAnn Archer: Hello there.\n00:01:05\nDana Reyes: Too dear.",
    "meet as markdown": "Jun 3, 2025\n\n## Acme \\- Transcript\n\n### 00:00:04 {#00:00:04}\n\n"
    "**Ann Archer:** Hello "
    "there.  \n\n### 00:01:05\n\n**Dana Reyes:** Too dear.\n\n### **Meeting ended after 00:02:10 👋**\n\n"
    f"*{NOTICE}*",
    "tencent": "Ann Archer(00:00:04): Hello there.\n\nDana Reyes(00:01:05): Too dear.\n"
    "内容由 AI 生成，仅供参考",
    "tencent, words below": "Ann Archer（00:00:04）：\nHello there.\n\nDana Reyes（00:01:05）：Too dear.",
    "otter": "Acme\nTue, Jun 3, 2025 4:00PM • 2:10\n\nSUMMARY KEYWORDS\nprice\n\nSPEAKERS\n"
    "Ann Archer, Dana Reyes\n\n"
    "Ann Archer  0:04  \nHello there.\n\nDana Reyes  1:05  \nToo dear.\n\nTranscribed by https://otter.ai\n",
    "gong": "Acme / Clearloft\n\nRecorded on Jun 3, 2025 via Zoom, 2m\n\nParticipants\n\nClearloft\n"
    "Ann Archer, Account Executive\n\nDana Logistics\nDana Reyes\n\nTranscript\n\n"
    "0:04 | Ann\nHello there. \n\n1:05 | Dana\nToo dear. ",
    "teams as markdown": "**Acme**\n\nJune 3, 2025, 4:00PM\n\n"
    "![](a.png) **Ann Archer** started transcription\n\n"
    "![](a.png) **Ann Archer** 0:04\nHello there.\n\n![](a.png) **Dana Reyes** 1:05\nToo dear.",
}


def read(tmp_path, text, name="a.txt"):
    (tmp_path / name).write_text(text, "utf-8")
    return read_transcript(tmp_path / name)


def said(transcript):
    return [(line.speaker, line.seconds, line.text) for line in transcript.lines]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_speech_is_read_as_speech(tmp_path, layout):
    assert said(read(tmp_path, LAYOUTS[layout])) == [
        ("Ann Archer", 4, "Hello there."),
        ("Dana Reyes", 65, "Too dear."),
    ]


def test_meets_words_before_its_first_time_are_kept(tmp_path):
    transcript = read(
        tmp_path,
        f"abc-defg-hij (2025-06-03 16:00 GMT+2) - Transcript\nAttendees\nAnn, Dana\nTranscript\n{NOTICE}\n"
        "Ann: When?\nDana: \nDana: Perhaps\n10:30 suits us.\n00:05:00\nAnn: Good.\n"
        "Meeting ended after 00:06:30 👋",
    )
    assert said(transcript) == [
        ("Ann", 0, "When?"),
        ("Dana", 0, "Perhaps 10:30 suits us."),
        ("Ann", 300, "Good."),
    ]
    assert transcript.seconds == 390


def test_times_with_no_speakers_are_a_transcript(tmp_path):
    assert said(read(tmp_path, "0:04  \nHello.\n\n1:05  \nToo dear.")) == [
        (None, 4, "Hello."),
        (None, 65, "Too dear."),
    ]


def test_a_first_name_that_two_participants_share_stays_as_it_is(tmp_path):
    text = "Participants\n\nClearloft\nSam Ode\n\nAcme\nSam Hill\n\nTranscript\n\n0:04 | Sam\nHello."
    assert said(read(tmp_path, text)) == [("Sam", 4, "Hello.")]


def test_someone_who_says_transcript_loses_no_words(tmp_path):
    text = "[Ann] 10:00:00\nSend me the\n\n[Ann] 10:00:02\nTranscript\n\n[Dana] 10:00:05\nYes"
    assert [line.text for line in read(tmp_path, text).lines] == ["Send me the Transcript", "Yes"]


def test_the_keys_of_json_are_not_speakers(tmp_path):
    with pytest.raises(InputRefused, match="No speech"):
        read(tmp_path, json.dumps([{"start": n, "text": "Hello."} for n in range(4)], indent=1))


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("a.txt", "abc-defg-hij (2025-06-03 10:00 GMT-4) - Transcript"),
        ("a.txt", "Acme - 2025/06/03 19:30 GMT+05:30 - Transcript"),
        ("Acme - 2025_06_03 14_00 GMT - Transcript.txt", "Transcript"),
        ("Acme - 2025_06_03 16_00 CEST - Transcript.txt", "Transcript"),
    ],
)
def test_meets_start_becomes_local_time(tmp_path, name, title):
    transcript = read(tmp_path, f"{title}\nAnn: Hello.", name)
    start = start_of(transcript, tmp_path / name, ZoneInfo("Europe/Berlin"))
    assert start == datetime.fromisoformat("2025-06-03 16:00")


@pytest.mark.parametrize("layout", ["meet", "otter", "gong"])
def test_the_day_comes_from_the_header(tmp_path, layout):
    assert f"{start_of(read(tmp_path, LAYOUTS[layout]), tmp_path / 'a.txt', UTC):%F}" == "2025-06-03"


@pytest.mark.parametrize("name", ["google-meet-text", "tencent-meeting-text"])
def test_the_sample_transcripts_are_imported_whole(tmp_path, public_data, name):
    cases, salescoach = public_data / "cases", CommandLine(tmp_path)
    case = next(
        each for each in json.loads((cases / "cases.json").read_text("utf-8")) if each["name"] == name
    )
    for command in case["setup"]:
        salescoach(*(cases / word if (cases / word).is_file() else word for word in command))
    assert json.loads(salescoach(*case["check"]).stdout)["rows"] == case["expect"]["rows"]


def test_a_small_document_that_unpacks_to_a_huge_one_is_refused(tmp_path):
    stuffed(tmp_path / "a.docx", *BODY, "<w:p/>", 200_000)
    with pytest.raises(InputRefused, match="too large"):
        read_transcript(tmp_path / "a.docx")
