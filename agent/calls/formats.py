"""From a transcript's file to its lines. The layout is told from the text, whatever the file is called."""

import html
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from agent.calls.transcript import Line
from agent.crm.importing.encoding import encoding_of, tidy
from agent.errors import InputRefused

MAX_BYTES = 10_000_000
MAX_CHARACTERS = 1_000_000  # some twenty hours of talk
LONGEST_LINE = 600  # so that a quote's time is near to when it was said

_DAY = 24 * 3600
_TIME = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d+)?"
_NAME = r"[^\s:：\[\]][^:：!?。，！？]{0,59}?"
_CUE = re.compile(rf"(?P<start>{_TIME}) ?--> ?(?P<end>{_TIME})(?: .*)?")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)? ([^<>]*)>")
_MARKUP = re.compile(r"</?(?:[vcibu]|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\an\d\}")
_LABELLED = re.compile(rf"(?:- |>> )?(?P<speaker>{_NAME})(?:: |：)(?P<text>.+)")
_HEADINGS = tuple(
    map(
        re.compile,
        (
            rf"\[(?P<speaker>[^\]]{{1,80}})\] (?P<time>{_TIME})(?P<text>)",  # Zoom's saved captions
            rf"(?P<speaker>{_NAME})(?: |(?=\())\(?(?P<time>{_TIME})\)?[:：]?(?P<text>)",  # Teams, Feishu
            rf"\[?(?P<time>{_TIME})\]? (?:(?P<speaker>{_NAME})(?:: |：))?(?P<text>.+)",
        ),
    )
)
_DATED = re.compile(r"\d{4}[-/年]\d|\b(?:19|20)\d\d\b")
_NOTICE = re.compile(r".{0,80}(?:(?:started|stopped) transcription|已?(?:开始|停止)(?:听录|转录))")
_HAN_EDGE = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")


@dataclass(frozen=True)
class Transcript:
    lines: list[Line]
    header: str = ""  # what stands before the first words, such as a title and a date
    seconds: int | None = None  # how long it ran
    clock_time: int | None = None  # the second of the day at which it began, where times are of the day


def read_transcript(path: Path) -> Transcript:
    rows = [" ".join(tidy(row).split()) for row in _text_of(path).splitlines()]
    if not any(rows):
        raise InputRefused("It is empty. Export the transcript again.")
    found = _from_cues(rows) or _from_headings(rows) or _from_labels(rows)
    if not (found and (lines := _joined(found.lines))):
        raise InputRefused(
            "No speech was found in it. Export it as WebVTT or SRT, or as text with speakers and times."
        )
    return replace(found, lines=lines)


def _text_of(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputRefused("There is no such file. Check the path, and name files and not a folder.")
        if path.stat().st_size > MAX_BYTES:
            raise InputRefused(f"It is over {MAX_BYTES // 10**6} MB. Give the transcript, not the recording.")
        text = _word_text(path) if path.suffix.lower() == ".docx" else _plain_text(path)
    except OSError as error:
        raise InputRefused(f"It cannot be read ({error.strerror}). Check its permissions.") from error
    if len(text) > MAX_CHARACTERS:
        raise InputRefused(f"It has over {MAX_CHARACTERS:,} characters. Give one call to a file.")
    return text


def _plain_text(path: Path) -> str:
    try:
        return path.read_text(encoding_of(path))
    except InputRefused:
        raise InputRefused("It is not text, or is damaged. Save it as UTF-8 text or as DOCX.") from None


def _word_text(path: Path) -> str:
    import docx

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > 10 * MAX_BYTES:
                raise ValueError("too large once unpacked")
        return "\n".join(paragraph.text for paragraph in docx.Document(str(path)).paragraphs)
    except Exception as error:  # each layer under python-docx has errors of its own
        raise InputRefused("It is encrypted, damaged or too large. Export it again, or as WebVTT.") from error


def _from_cues(rows: list[str]) -> Transcript | None:
    """WebVTT and SRT, and the older Teams document, which puts the speaker on a row under the times."""
    cues = [(at, cue) for at, row in enumerate(rows) if (cue := _CUE.fullmatch(row))]
    if not cues:
        return None
    ends = [at for at, _ in cues[1:]] + [len(rows)]
    bodies = [_payload(rows[at + 1 : end]) for (at, _), end in zip(cues, ends, strict=True)]
    is_document = not rows[0].startswith("WEBVTT") and not rows[max(cues[0][0] - 1, 0)].isdigit()
    lines: list[Line] = []
    for (_, cue), body in zip(cues, bodies, strict=True):
        start = _seconds(cue["start"])
        if is_document and len(body) > 1 and _is_name(body[0]):
            lines.append(Line(" ".join(body[1:]), body[0], start))
            continue
        pieces = ["", *_VOICE.split("\n".join(body))]
        for voice, said in zip(pieces[::2], pieces[1::2], strict=True):
            plain = html.unescape(_MARKUP.sub("", said))
            lines += (Line(row, html.unescape(voice) or None, start) for row in plain.splitlines())
    if not any(line.speaker for line in lines):
        lines = _labelled(lines) or lines
    header = "\n".join(rows[: cues[0][0]])
    return Transcript(
        sorted(lines, key=lambda line: line.seconds or 0),  # Teams lists overlapping speech out of order
        header,
        max(_seconds(cue["end"]) for _, cue in cues),
    )


def _payload(rows: list[str]) -> list[str]:
    """After a blank row come notes, and the next cue's number."""
    return rows[: rows.index("")] if "" in rows else rows


def _from_headings(rows: list[str]) -> Transcript | None:
    """Each turn begins with a speaker and a time. The layout that fits the most rows is the file's."""
    layouts = ([(at, m) for at, row in enumerate(rows) if (m := _heading(each, row))] for each in _HEADINGS)
    heads = max(layouts, key=len)
    if not heads:
        return None
    lines = []
    for (at, head), end in zip(heads, [*(at for at, _ in heads[1:]), len(rows)], strict=True):
        said = (row for row in (head["text"], *rows[at + 1 : end]) if not _NOTICE.fullmatch(row))
        lines += [Line(row, head["speaker"], _seconds(head["time"])) for row in said]
    times = [_seconds(head["time"]) for _, head in heads]
    header = "\n".join(rows[: heads[0][0]])
    if heads[0][1].re is not _HEADINGS[0] and times[0] < 3600:
        return Transcript(lines, header, max(times))
    lines = [replace(line, seconds=((line.seconds or 0) - times[0]) % _DAY) for line in lines]
    return Transcript(lines, header, (times[-1] - times[0]) % _DAY, times[0] % _DAY)


def _heading(layout: re.Pattern[str], row: str) -> re.Match[str] | None:
    found = layout.fullmatch(row)
    is_bracketed = layout is _HEADINGS[0]
    return found if found and (is_bracketed or not found["speaker"] or _is_name(found["speaker"])) else None


def _from_labels(rows: list[str]) -> Transcript | None:
    """Rows of "Name: words" with no times. Any form looks like that, so speakers must also take turns."""
    lines = _labelled([Line(row) for row in rows if row])
    turns = Counter(after.speaker for before, after in pairwise(lines) if before.speaker != after.speaker)
    return Transcript(lines) if turns.total() >= len(turns) > 1 and lines[0].speaker in turns else None


def _labelled(lines: list[Line]) -> list[Line]:
    """A row with no name goes on from the last. Where few have one, a colon is only a colon."""
    labels = [_LABELLED.fullmatch(line.text) for line in lines]
    labels = [label if label and _is_name(label["speaker"]) else None for label in labels]
    if 4 * sum(map(bool, labels)) < len(lines):
        return []
    named, speaker = [], None
    for line, label in zip(lines, labels, strict=True):
        speaker = label["speaker"] if label else speaker
        named.append(replace(line, speaker=speaker, text=label["text"] if label else line.text))
    return named


def _is_name(text: str) -> bool:
    """Neither "Ann Archer (Guest)" nor "ann" reads like the start of a sentence. "See you at" does."""
    words = re.sub(r"[(（|].*", "", text).split()
    small = [word for word in words if word[0].islower()]
    is_sentence = len(words) > 6 or (len(words) > 2 and words[-1] in small) or words[-1:] == ["at"]
    is_long = len(re.findall(r"[\u3400-\u9fff]", "".join(words))) > 12 or len(text) > 80
    return bool(re.search(r"[^\W\d]", text)) and not (is_sentence or is_long or _DATED.search(text))


def _seconds(time: str) -> int:
    parts = re.split("[.,]", time)[0].split(":")
    return sum(int(part) * 60**place for place, part in enumerate(reversed(parts)))


def _joined(lines: Iterable[Line]) -> list[Line]:
    """Captions break in mid-sentence, so one speaker's run of them becomes one line."""
    joined: list[Line] = []
    for line in (replace(each, text=text) for each in lines for text in _pieces(each.text.strip())):
        last = joined[-1] if joined else None
        if last and last.speaker == line.speaker and _goes_on(last, line):
            gap = "" if _HAN_EDGE.match(last.text[-1]) and _HAN_EDGE.match(line.text) else " "
            joined[-1] = replace(last, text=last.text + gap + line.text)
        else:
            joined.append(line)
    return joined


def _goes_on(last: Line, line: Line) -> bool:
    is_soon = (line.seconds or 0) - (last.seconds or 0) < 60
    may_be_another = last.speaker is None and last.text.endswith(tuple(".?!。？！"))
    return is_soon and not may_be_another and len(last.text) + len(line.text) < LONGEST_LINE


def _pieces(text: str) -> Iterator[str]:
    while len(text) > LONGEST_LINE:
        start = text[:LONGEST_LINE]
        end = max(map(start.rfind, (". ", "? ", "。", "？"))) + 1 or start.rfind(" ") + 1 or LONGEST_LINE
        yield text[:end].strip()
        text = text[end:].strip()
    if text:
        yield text
