"""Answers with what was said on calls. Words that do not match are never taken for silence."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from agent.abilities.calls.quotes import Quoting
from agent.abilities.calls.reader import Among, Call, latest_calls, latest_transcribed, lines_of
from agent.abilities.calls.search import Hit, Hits, keywords_of, listed, search
from agent.abilities.calls.topics import read_topic
from agent.abilities.calls.transcript import Line
from agent.conversation.events import Answer
from agent.questions.periods import Calendar
from agent.questions.phrase_ability import NotUnderstood, Request, Unsure
from agent.questions.request import Named
from agent.text.display import as_text, paragraphs
from agent.text.language import Sentences, read_yaml

SHOWN_HITS = 5


@dataclass(frozen=True)
class _Voice:
    """Whose words are asked for."""

    customer: Named | None = None
    side: str | None = None
    name: str = ""

    def spoke(self, line: Line) -> bool:
        """A transcript may give more of a name than was typed, or less."""
        if not self.name:
            return self.side in (None, line.side) or line.side not in ("rep", "customer")
        typed, label = (
            {word[0].casefold() for word in Line(each).words} for each in (self.name, line.speaker or "")
        )
        return bool(label) and (typed <= label or label <= typed)


def remarks(request: Request) -> Answer:
    """One word that is found is an answer. A longer topic may mean more, so a model goes first."""
    say, slots, lookup = request.say, request.slots, request.lookup
    topic = read_topic(slots["topic"], slots.setdefault("when", ""), Calendar(lookup.today))
    if not (topic and (keywords := keywords_of(topic.words))):
        raise NotUnderstood
    voice = _voice(request)
    among, during = Among(customer_id=voice.customer.id if voice.customer else None), ""
    if period := topic.period:
        among = replace(among, since=period.start, until=period.last)
        form = "search.on" if period.start == period.last else "search.during"
        during = say.entry(form).format(day=period.start, start=period.start, last=period.last)
    if topic.in_last_call:
        is_own = not voice.customer and (voice.name or re.search(r"(?i)\bmy last", slots["topic"]))
        if is_own and voice.name not in ("", request.asked.asker.person.name):
            raise NotUnderstood
        call = _last_transcribed(
            request, replace(among, owner_id=request.asked.asker.person.id if is_own else None)
        )
        among, during = replace(among, id=call.id), say.entry("search.on").format(day=call.day)
    which = say.entry("search.with").format(customer=as_text(voice.customer.name)) if voice.customer else ""
    about = {"topic": as_text(topic.words), "which": which, "during": during}

    found = search(lookup, keywords, among)
    if period and not (found.hits or slots["when"]):  # "go-live in April" may be what was said, not when
        whole = search(lookup, keywords_of(slots["topic"]), replace(among, since=None, until=None))
        if whole.hits:
            found, about = whole, about | {"topic": as_text(slots["topic"]), "during": ""}
    if not found.hits:
        raise Unsure(_unmatched(request, among, say("search.unmatched", **about)))
    theirs = replace(found, hits=[hit for hit in found.hits if voice.spoke(hit.line)])
    if voice.name and theirs.hits:
        found = theirs
    hits = (theirs if theirs.hits else found).best(SHOWN_HITS, voice.side)
    lead = "search.found_by" if voice.name and theirs.hits else "search.found"
    others = "search.only_others" if voice.name else f"search.not_by_{voice.side}"
    shown = "search.latest_of_theirs" if voice.customer and voice.side else "search.latest"
    quotes = listed(hits, say.language, name_customer=not voice.customer)
    text = paragraphs(
        say(lead, **about, name=as_text(voice.name), count=_count(found), **_nouns(found, say)),
        "" if theirs.hits else say(others, name=as_text(voice.name)),
        quotes.text,
    )
    notes = (say(shown, count=len(hits)),) if len(found.hits) > len(hits) else ()
    answer = replace(quotes, text=text, notes=notes)
    if keywords[1:]:
        raise Unsure(answer)
    return answer


def promises(request: Request, among: Among) -> Answer:
    """Our side's lines on the last call that have the words of a promise."""
    say, call = request.say, _last_transcribed(request, among)
    promise = re.compile(read_yaml(Path(__file__).with_name("words.yml"))["promise"], re.IGNORECASE)
    lines = lines_of(request.lookup, [call])[call.id]
    hits = [Hit(call, line) for line in lines if line.side == "rep" and promise.search(line.text)]
    if not hits:
        raise NotUnderstood
    last = hits[-2 * SHOWN_HITS :]  # next steps are agreed at the end
    quotes = listed(last, say.language, name_customer=False)
    text = paragraphs(say("promises.found", call=as_text(call.title(say))), quotes.text)
    return replace(quotes, text=text, notes=(say("promises.by_words", kind=call.noun(say)),))


def _voice(request: Request) -> _Voice:
    if request.intent != "said":
        return _Voice(request.customer())
    typed = request.slots.get("customer", "")
    if typed.casefold() in ("i", "我"):
        return _Voice(side="rep", name=request.asked.asker.person.name)
    if typed.casefold() in ("we", "我们", "咱们"):
        return _Voice(side="rep")
    if request.is_a_colleague(typed):
        return _Voice(name=typed)
    customer = request.customer()
    if request.contact:
        request.notes = ()  # the name is not taken for the company's
    return _Voice(customer, "customer", request.contact)


def _last_transcribed(request: Request, among: Among) -> Call:
    if not (calls := latest_transcribed(request.lookup, among, limit=1)):
        raise Unsure(Answer(request.say("search.no_transcript"), "none"))
    if (last := latest_calls(request.lookup, among, limit=1)) != calls:
        request.notes += (request.say("coaching.only_logged", call=last[0].title(request.say)),)
    return calls[0]


def _unmatched(request: Request, among: Among, text: str) -> Answer:
    """The asker can tell from the customer's own words what a match of words cannot."""
    calls = latest_transcribed(request.lookup, among, limit=1) if among.customer_id else []
    quoting = Quoting(request.lookup, calls, request.say)
    text = paragraphs(text, *map(quoting.their_words, calls))
    return Answer(text, "saved question", citations=tuple(quoting.citations))


def _nouns(found: Hits, say: Sentences) -> dict[str, str]:
    kind, *others = {hit.call.kind for hit in found.hits}
    words = say.entry("kinds.mixed" if others else f"kinds.{kind}")
    return {"kind": words["noun"], "kinds": words.get("plural", words["noun"])}


def _count(found: Hits) -> int | str:
    return f"{found.calls}+" if found.is_cut else found.calls
