"""Asks what was meant. Each choice is a whole question, so it can be tapped at any later time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from agent.conversation.events import Answer, Choice
from agent.crm.customers import spelling
from agent.questions.answers import Answering
from agent.questions.periods import ALL_TIME
from agent.questions.records import Records
from agent.questions.request import Ambiguous, Named, Request
from agent.questions.words import month_name, period_in_full, period_name
from agent.text.display import as_text
from agent.text.language import Sentences

MAX_CHOICES = 8


def ask_which(doubt: Ambiguous, answering: Answering, records: Records, say: Sentences) -> Answer:
    options = doubt.options[:MAX_CHOICES]
    namesakes = Counter(spelling(option.name) for option in doubt.options)
    alike = [option for option in options if namesakes[spelling(option.name)] > 1]
    details = records.details(alike) if alike else {}
    repeated = Counter(details.values())

    def label(option: Named) -> str:
        detail = details.get(option.id, "")
        is_telling = detail and repeated[detail] == 1
        return f"{option.name} ({detail if is_telling else option.id})" if option in alike else option.name

    choices = []
    for option in options:
        request = replace(doubt.request, named={**doubt.request.named, option.slot: option})
        tagged = option if option in alike else None
        choices.append(Choice(label(option), _spelled_out(request, tagged, answering, say)))
    key = "which_of_many" if len(doubt.options) > MAX_CHOICES else "which"
    return Answer(
        say(key, name=as_text(doubt.typed.removeprefix("the "))), "saved question", choices=tuple(choices)
    )


def ask_which_period(readings: Sequence[Request], answering: Answering, say: Sentences) -> Answer | None:
    calendar = answering.calendar
    choices = tuple(
        Choice(period_in_full(each.period, calendar, say), _spelled_out(each, None, answering, say))
        for each in readings
        if each.period and answering.queries(each)
    )
    month = month_name(calendar.fiscal_year_starts, say)
    return Answer(say("which_period", month=month), "saved question", choices=choices) if choices else None


def other_readings(answer: Answer, others: Sequence[Request], answering: Answering, say: Sentences) -> Answer:
    """Offered beside the answer to the likeliest."""
    choices = []
    for request in others if answer.answered_by != "none" else ():
        if queries := answering.queries(request):
            label = _spelled_out(Request(queries.question.id, period=request.period), None, answering, say)
            choices.append(Choice(label, _spelled_out(request, None, answering, say)))
    notes = (*answer.notes, say("other_readings"))
    return replace(answer, choices=tuple(choices), notes=notes) if choices else answer


def _spelled_out(request: Request, tagged: Named | None, answering: Answering, say: Sentences) -> str:
    question, calendar = answering.library.questions[request.question], answering.calendar
    parts = [say(f"spelled.{request.audience}")] if request.audience not in (None, "me") else []
    for named in request.named.values():
        name = say("spelled.named_team", name=named.name) if named.is_team else named.name
        # Only its tag tells a deal from another customer's deal of the same name.
        parts.append(f"{name} {named.tag}" if named == tagged or named.slot == "opportunity" else name)
    if request.period and request.period != ALL_TIME:
        parts.append(period_name(request.period, calendar, say))
    title = question.title.of(say.language)
    if request.count:
        title = say("spelled.latest" if question.latest else "spelled.top", title=title, count=request.count)
    return (
        say("spelled.question", title=title, parts=say.entry("spelled.comma").join(parts)) if parts else title
    )
