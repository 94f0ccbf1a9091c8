"""Asks which record was meant. Each choice is a whole question, so it can be tapped at any later time."""

from collections import Counter
from dataclasses import replace

from agent.crm.customers import spelling
from agent.crm.saved.answering import Answering
from agent.crm.saved.periods import ALL_TIME
from agent.crm.saved.records import Records
from agent.crm.saved.request import Ambiguous, Named, Request
from agent.crm.saved.wording import period_name
from agent.events import Answer, Choice
from agent.formatting import as_text
from agent.language import Sentences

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
        # Only its tag tells a deal from another customer's deal of the same name.
        tagged = option if option in alike or option.slot == "opportunity" else None
        choices.append(Choice(label(option), _spelled_out(request, tagged, answering, say)))
    key = "which_of_many" if len(doubt.options) > MAX_CHOICES else "which"
    return Answer(
        say(key, name=as_text(doubt.typed.removeprefix("the "))), "saved question", choices=tuple(choices)
    )


def _spelled_out(request: Request, tagged: Named | None, answering: Answering, say: Sentences) -> str:
    question, calendar = answering.library.questions[request.question], answering.calendar
    parts = [say(f"spelled.{request.audience}")] if request.audience not in (None, "me") else []
    for named in request.named.values():
        name = say("spelled.named_team", name=named.name) if named.is_team else named.name
        parts.append(f"{name} {named.tag}" if named == tagged else name)
    if request.period and request.period != ALL_TIME:
        parts.append(period_name(request.period, calendar, say))
    title = question.title.of(say.language)
    if request.count:
        title = say("spelled.latest" if question.latest else "spelled.top", title=title, count=request.count)
    return say("spelled.question", title=title, parts=say.entry("spelled.comma").join(parts))
