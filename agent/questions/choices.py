"""Asks what was meant. Each choice is a whole question, so it can be tapped at any later time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from agent.conversation.events import Answer, Choice
from agent.crm.customers import spelling
from agent.questions.answers import Answering
from agent.questions.grammar import sentences
from agent.questions.parser import Ambiguous
from agent.questions.periods import ALL_TIME
from agent.questions.records import Records
from agent.questions.request import Named, Request
from agent.questions.words import month_name, period_in_full, period_name
from agent.text.display import as_text
from agent.text.language import Sentences

MAX_CHOICES = 8


def ask_which(doubt: Ambiguous, answering: Answering) -> Answer:
    choices = []
    for option, label in labelled(doubt.options, answering.records).items():
        request = replace(doubt.request, named={**doubt.request.named, option.slot: option})
        choices.append(
            Choice(label, _spelled_out(request, answering, option if label != option.name else None))
        )
    text = which(doubt.typed.removeprefix("the "), doubt.options, answering.say)
    return Answer(text, "saved question", choices=tuple(choices))


def which(typed: str, options: Sequence[Named], say: Sentences) -> str:
    return say("which_of_many" if options[MAX_CHOICES:] else "which", name=as_text(typed))


def labelled(options: Sequence[Named], records: Records) -> dict[Named, str]:
    """As many as can be offered, each by its name and whatever tells it from its namesakes."""
    namesakes = Counter(spelling(option.name) for option in options)
    labels = {option: option.name for option in options[:MAX_CHOICES]}
    alike = [option for option in labels if namesakes[spelling(option.name)] > 1]
    details = records.details(alike) if alike else {}
    telling = {record: each for record, each in details.items() if list(details.values()).count(each) == 1}
    return labels | {each: f"{each.name} ({telling.get(each.id) or each.id})" for each in alike}


def ask_which_period(readings: Sequence[Request], answering: Answering) -> Answer | None:
    calendar, say = answering.calendar, answering.say
    choices = tuple(
        Choice(period_in_full(each.period, calendar, say), _spelled_out(each, answering))
        for each in readings
        if each.period and answering.queries(each)
    )
    month = month_name(calendar.fiscal_year_starts, say)
    return Answer(say("which_period", month=month), "saved question", choices=choices) if choices else None


def ask_which_field(readings: Sequence[Request], answering: Answering) -> Answer | None:
    questions = [_spelled_out(each, answering) for each in readings[:MAX_CHOICES] if answering.queries(each)]
    text = sentences(answering.say.language)("which_field")
    return (
        Answer(text, "saved question", choices=tuple(Choice(each, each) for each in questions))
        if questions
        else None
    )


def other_readings(answer: Answer, others: Sequence[Request], answering: Answering) -> Answer:
    """Offered beside the answer to the likeliest."""
    choices = []
    for request in others if answer.answered_by != "none" else ():
        if queries := answering.queries(request):
            label = _spelled_out(Request(queries.question.id, period=request.period), answering)
            choices.append(Choice(label, _spelled_out(request, answering)))
    notes = (*answer.notes, answering.say("other_readings"))
    return replace(answer, choices=tuple(choices), notes=notes) if choices else answer


def _spelled_out(request: Request, answering: Answering, tagged: Named | None = None) -> str:
    question, say = answering.library[request.question], answering.say
    parts = [say(f"spelled.{request.audience}")] if request.audience not in (None, "me") else []
    for named in request.named.values():
        name = say("spelled.named_team", name=named.name) if named.is_team else named.name
        # Only its tag tells a deal from another customer's deal of the same name.
        parts.append(f"{name} {named.tag}" if named == tagged or named.slot == "opportunity" else name)
    if request.period and request.period != ALL_TIME:
        parts.append(period_name(request.period, answering.calendar, say))
    if request.against:
        other = period_name(request.against, answering.calendar, say)
        parts.append(sentences(say.language)("compared.spelled", period=other))
    title = question.title.of(say.language)
    if request.count:
        title = say("spelled.latest" if question.latest else "spelled.top", title=title, count=request.count)
    return (
        say("spelled.question", title=title, parts=say.entry("spelled.comma").join(parts)) if parts else title
    )
