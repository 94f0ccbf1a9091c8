"""What a connected CRM made of a proposal, as a whole and record by record. All of it is plain text."""

from collections import Counter
from collections.abc import Iterator

from agent.conversation.proposal import Change, Key, Proposal, Result
from agent.text.language import Sentences
from bot.features.updates.changes import label_of, title_of, value_of


def was_sent(proposal: Proposal) -> bool:
    return proposal.target == "connected" and proposal.leaves and proposal.status in ("applied", "undone")


def summary(proposal: Proposal, say: Sentences) -> str:
    """It names no record."""
    results = [result for _, result in proposal.with_results()]
    counts = Counter(each.state for each in results)
    state = "waiting" if counts["waiting"] else next(iter(counts)) if len(counts) == 1 else "partly"
    if state == "partly" and not counts["done"]:
        state = "refused"
    sentences = [say(f"sent.{proposal.status}.{state}")]
    if why := next((each.why for each in results if each.state == "waiting" and each.why), ""):
        sentences.append(say(f"waits.{why}"))
    if len(counts) > 1:
        tally = (
            say(f"tally.{each}", count=f"{counts[each]:,}") for each in say.entry("tally") if counts[each]
        )
        sentences.append(say("tally_of", tally=say.entry("comma").join(tally)))
    return str(say.entry("space")).join(sentences)


def marks(proposal: Proposal, say: Sentences) -> dict[Key, str]:
    if not was_sent(proposal):
        return {}
    unwritten = {each.key: say("marks.undone.untouched") for each in proposal.changes}
    sent = proposal.with_results()
    return unwritten | {change.key: say(f"marks.{proposal.status}.{it.state}") for change, it in sent}


def failures(proposal: Proposal, say: Sentences) -> Iterator[str]:
    """A line for each record that was not written."""
    for change, result in proposal.with_results() if was_sent(proposal) else ():
        if result.has_failed:
            yield say(
                "failure", record=title_of(proposal, change, say), why=_why(proposal, change, result, say)
            )


def _why(proposal: Proposal, change: Change, result: Result, say: Sentences) -> str:
    if result.state == "refused":
        labels = say.entry("comma").join(label_of(proposal, change.kind, each, say) for each in result.blames)
        return say(f"why.{result.why}", words=result.words, field=labels)
    both = (
        say(
            "conflict",
            field=label_of(proposal, change.kind, column, say),
            ours=value_of(proposal, change.kind, column, result.ours[column], say),
            theirs=value_of(proposal, change.kind, column, theirs, say),
        )
        for column, theirs in result.theirs.items()
    )
    return str(say.entry("space")).join((*both, *([say(f"why.{result.why}")] if result.why else ())))
