"""How a call went: what to keep doing, and the one thing to work on."""

from agent.abilities.calls.quotes import Quoting, section
from agent.abilities.calls.reader import Call, noted
from agent.abilities.calls.transcript import Line
from agent.conversation.events import Answer
from agent.crm.lookup import Lookup
from agent.text.display import as_text, number, paragraphs
from agent.text.language import Sentences

GOOD_SCORE = 4


def coaching(call: Call, lookup: Lookup, say: Sentences) -> Answer:
    quoting = Quoting(lookup, [call], say)
    tasks = noted(lookup, "task_evaluations", [call], "completed", "task")
    skills = sorted(
        noted(lookup, "skill_evaluations", [call], "score", "skill", "comment"), key=lambda row: row["score"]
    )
    findings = noted(lookup, "call_findings", [call], "finding", "kind", "resolved")
    missed = [row for row in tasks if not row["completed"]]
    weak = [row for row in skills if row["score"] < GOOD_SCORE]

    def scored(row: dict[str, object]) -> str:
        return quoting.point(say("coaching.skill", **row | {"comment": row["comment"] or ""}), row)

    lines = quoting.lines.get(call.id, [])
    mean = number(round(sum(row["score"] for row in skills) / len(skills), 1)) if skills else None
    verdict = (
        f"**{as_text(call.title(say))}**{say.entry('coaching.colon')}",
        say("coaching.tasks", done=len(tasks) - len(missed), count=len(tasks)) if tasks else "",
        say("coaching.skills", mean=mean) if skills else "",
        say("coaching.talk", share=share) if (share := _share_of_talk(lines)) else "",
        ""
        if tasks or skills
        else say("coaching.not_analysed" if lines else "coaching.no_transcript", kind=call.noun(say)),
    )
    focus = [*(row["task"] for row in missed), *(row["skill"] for row in weak)]
    text = paragraphs(
        say.entry("space").join(filter(None, verdict)),
        call.summary and as_text(call.summary),
        "" if tasks or skills or findings else quoting.their_words(call),
        section(
            say("coaching.went_well"),
            [
                *(scored(row) for row in reversed(skills) if row not in weak),
                *(quoting.point(say("coaching.done", **row), row) for row in tasks if row["completed"]),
            ],
        ),
        section(
            say("coaching.to_improve"),
            [*(quoting.point(say("coaching.missed", **row), row) for row in missed), *map(scored, weak)],
        ),
        section(
            say("brief.objections"),
            (
                quoting.point(row["finding"], row)
                for row in findings
                if row["kind"] == "objection" and not row["resolved"]
            ),
        ),
        say("coaching.next_time", focus=as_text(focus[0])) if focus else "",
    )
    notes = (say("coaching.judged"),) if tasks or skills else ()
    return Answer(text, "saved question", citations=tuple(quoting.citations), notes=notes)


def _share_of_talk(lines: list[Line]) -> int | None:
    """The rep's, in percent. It is known only if every speaker's side is."""
    if {line.side for line in lines} != {"rep", "customer"}:
        return None
    words = sum(len(line.words) for line in lines)
    return round(100 * sum(len(line.words) for line in lines if line.side == "rep") / max(words, 1))
