"""From a transcript's file to its lines. The layout is told from the text, whatever the file is called."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from agent.abilities.calls.files import text_of
from agent.abilities.calls.transcript import Line
from agent.core.errors import InputRefused
from agent.text.files import tidy

LONGEST_LINE = 600  # so that a quote's time is near to when it was said

_DAY = 24 * 3600
_TIME = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d+)?"
_NAME = r"[^\s:：\[\]{\"][^:：!?。，！？]{0,59}?"
_CUE = re.compile(rf"(?P<start>{_TIME}) ?--> ?(?P<end>{_TIME})(?: .*)?")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)? ([^<>]*)>")
_MARKUP = re.compile(r"</?(?:[vcibu]|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\an\d\}")
_LABELLED = re.compile(rf"(?:- |>> )?(?P<speaker>{_NAME})(?:: |:$|：)(?P<text>.*)")
_HEADINGS = tuple(
    map(
        re.compile,
        (
            rf"\[(?P<speaker>[^\]]{{1,80}})\] (?P<time>{_TIME})(?P<text>)",  # Zoom's saved captions
            rf"(?P<speaker>{_NAME}) (?P<time>{_TIME})[:：]?(?P<text>)",  # Teams, Otter, Feishu
            rf"(?P<speaker>{_NAME}) ?[(（\[](?P<time>{_TIME})[)）\]][:：]?(?P<text>.*)",  # Tencent Meeting
            rf"(?P<time>{_TIME}) \| (?P<speaker>.{{1,80}})(?P<text>)",  # Gong
            rf"\[?(?P<time>{_TIME})\]? (?:(?P<speaker>{_NAME})(?:: |：))?(?P<text>.+)",
        ),
    )
)
_DATED = re.compile(r"\d{4}[-/年]\d|\b(?:19|20)\d\d\b")
_TITLE = re.compile(r"(?:.* [-–] |\W*)(?:Transcript|文字记录|转写内容)[:：]?")
_ENDED = re.compile(rf"[*_]*(?:Meeting|Transcription) ended after (?P<time>{_TIME})\b.*")
_NOTICE = re.compile(
    r"[^:：]{0,80}(?:(?:started|stopped) transcription|已?(?:开始|停止)(?:听录|转录))"
    r"|[*_]*This editable transcript was computer generated.*"
    r"|Transcribed by https://otter\.ai|内容由 ?AI ?生成，仅供参考"
)
_MARKDOWN = re.compile(r"^#+ ?|!\[[^\[\]]*\]\([^()]*\) ?| ?\{#[^{}]*\}$|\\(?=[^\w\s]|_)")
_BOLD_START = re.compile(r"^\*\*([^*]+)\*\*")
_HAN_EDGE = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")


@dataclass(frozen=True)
class Transcript:
    lines: list[Line]
    header: str = ""  # what stands before the first words, such as a title and a date
    seconds: int | None = None  # how long it ran
    clock_time: int | None = None  # the second of the day at which it began, where times are of the day


def read_transcript(path: Path) -> Transcript:
    rows = [" ".join(tidy(row).split()) for row in text_of(path).splitlines()]
    if not any(rows):
        raise InputRefused("It is empty. Export the transcript again.")
    found = _from_cues(rows) or _from_document(rows)
    if not (found and (lines := _joined(found.lines))):
        raise InputRefused(
            "No speech was found in it. Export it as WebVTT or SRT, or as text with speakers and times."
        )
    return replace(found, lines=lines)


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


def _from_document(rows: list[str]) -> Transcript | None:
    """Text with a header, then turns. The layout that fits the most rows is the file's."""
    rows = [_BOLD_START.sub(r"\1", _MARKDOWN.sub("", row)) for row in rows]
    ended = [_seconds(found["time"]) for found in map(_ENDED.fullmatch, rows) if found]
    rows = [row for row in rows if not (_NOTICE.fullmatch(row) or _ENDED.fullmatch(row))]
    start = _after_title(rows)
    header, rows = rows[:start], rows[start:]
    layouts = ([(at, m) for at, row in enumerate(rows) if (m := _heading(each, row))] for each in _HEADINGS)
    heads = max(layouts, key=len)
    found = _from_labels(rows, is_titled=bool(header))
    if heads and not (found and sum(bool(_label(row) or _is_time(row)) for row in rows) > len(heads)):
        found = _from_headings(rows, heads)
    if not found:
        return None
    names = _participants(header)
    lines = [replace(line, speaker=names.get(line.speaker or "", line.speaker)) for line in found.lines]
    seconds = max(ended, default=found.seconds)
    return Transcript(lines, "\n".join([*header, found.header]), seconds, found.clock_time)


def _after_title(rows: list[str]) -> int:
    """Notes and attendees end with the word "Transcript". Once the times have begun, it is only a word."""
    timed = (at for at, row in enumerate(rows) if _is_time(row) or any(_heading(h, row) for h in _HEADINGS))
    before = rows[: next(timed, len(rows))]
    return max((at + 1 for at, row in enumerate(before) if _TITLE.fullmatch(row)), default=0)


def _participants(header: list[str]) -> dict[str, str]:
    """Full names by first name. Gong lists people under their companies, and labels turns by first name."""
    listed = header[header.index("Participants") + 1 :] if "Participants" in header else []
    names = {row.partition(",")[0] for above, row in pairwise(listed) if above and row}
    firsts = Counter(name.partition(" ")[0] for name in names)
    return {first: name for name in names if firsts[first := name.partition(" ")[0]] == 1}


def _from_headings(rows: list[str], heads: list[tuple[int, re.Match[str]]]) -> Transcript:
    """Each turn begins with a speaker and a time."""
    lines = []
    for (at, head), end in zip(heads, [*(at for at, _ in heads[1:]), len(rows)], strict=True):
        said = (head["text"], *rows[at + 1 : end])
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


def _from_labels(rows: list[str], *, is_titled: bool) -> Transcript | None:
    """Rows of "Name: words", among which Google Meet puts a time now and then.

    Any form looks like that, so with no title and no times, speakers must also take turns.
    """
    times = {at: _seconds(row) for at, row in enumerate(rows) if _is_time(row)}
    first = next((at for at, row in enumerate(rows) if at in times or _label(row)), len(rows))
    start = min(times) if times and not times[min(times)] else first
    lines: list[Line] = []
    seconds = 0 if times else None
    for at, row in enumerate(rows[start:], start):
        seconds = times.get(at, seconds)
        if row and at not in times:
            lines.append(Line(row, None, seconds))
    named = _labelled(lines)
    turns = Counter(after.speaker for before, after in pairwise(named) if before.speaker != after.speaker)
    take_turns = turns.total() >= len(turns) > 1 and named[0].speaker in turns
    if take_turns or (named and (is_titled or times)) or len(times) > 1:
        return Transcript(named or lines, "\n".join(rows[:start]), seconds)
    return None


def _is_time(row: str) -> bool:
    return bool(re.fullmatch(_TIME, row))


def _label(row: str) -> re.Match[str] | None:
    found = _LABELLED.fullmatch(row)
    return found if found and _is_name(found["speaker"]) else None


def _labelled(lines: list[Line]) -> list[Line]:
    """A row with no name goes on from the last. Where few have one, a colon is only a colon."""
    labels = [_label(line.text) for line in lines]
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
