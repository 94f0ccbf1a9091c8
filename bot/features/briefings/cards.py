"""A briefing or a weekly summary as a Reply, short enough for a phone."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import date, tzinfo
from decimal import Decimal

from adapters.chat.messages import Button, Buttons, Card, Note, Part, Reply, Table, Text
from agent.abilities.updates.ability import sentences as update_sentences
from agent.abilities.writing import sentences as writing_sentences
from agent.risk.movement import Movement
from agent.risk.words import Wording
from agent.text.display import as_text, money
from agent.text.language import Sentences
from bot.features.briefings.words import sentences
from bot.turn.replies import provenance
from scheduler.briefings.briefing import Briefing, Entry
from scheduler.briefings.composer import Edition, Weekly

MAX_NAMES = 6
MAX_OWNERS = 3

_IN_A_ROW = 2
_MOVES = ("opening", "new", "won", "lost", "resized", "closing", "slipped")


def present(edition: Edition, subject: str, zone: tzinfo | None, run_id: str = "") -> Reply:
    """Without a run there are no buttons."""
    say, body, currency = sentences(edition.language), edition.body, edition.organisation.currency
    footer = Note(provenance(body.tables, None, edition.organisation, body.day, zone, say))
    title = say(f"briefing.title.{body.kind}", subject=subject, day=day_name(body.day, say))
    names = _some(edition.changed_in_chat, MAX_NAMES, say)
    marked = [Note(update_sentences(say.language)("not_in_crm", names=names))] if names else []
    if isinstance(body, Weekly):
        return Reply((*_weekly(body, currency, say), *marked, footer), title=title)
    wording = Wording(edition.language, currency)
    if body.quiet:
        age = provenance((), None, edition.organisation, body.day, zone, say)
        return Reply((*_quiet(body, title, age, wording, say, run_id), *(marked if body.customers else ())))
    return Reply((*_daily(body, wording, say, run_id), *marked, footer), title=title)


def as_json(edition: Edition) -> dict[str, object]:
    body, organisation = edition.body, edition.organisation
    about = {
        "date": body.day,
        "currency": organisation.currency,
        "imported_at": organisation.refreshed_at,
        "changed_in_chat": edition.changed_in_chat,
    }
    if isinstance(body, Weekly):
        reps = [_figures(rep) for rep in body.reps]
        history = {"history_reaches": body.history_reaches, "history_since": body.history_since}
        return {**about, "since": body.start, "reps": reps, "total": _figures(body.total), **history}
    customers = [
        {key: value for key, value in asdict(entry).items() if key not in ("snoozed", "brief_reasons")}
        | {"owners": list(entry.owners.values())}
        for entry in body.customers
    ]
    extras = (
        "since",
        "recovered",
        "closed",
        "unassigned",
        "clean_up",
        "undated",
        "checked",
        "not_checked",
        "stale",
    )
    return {**about, "customers": customers, **{name: getattr(body, name) for name in extras}}


def day_name(day: date, say: Sentences) -> str:
    weekday, month = (
        say.entry("calendar.weekdays")[day.weekday()],
        say.entry("calendar.months")[day.month - 1],
    )
    return say("calendar.day", weekday=weekday, day=day.day, month=month)


def _quiet(
    briefing: Briefing, title: str, age: str, wording: Wording, say: Sentences, run_id: str
) -> Iterator[Part]:
    if not briefing.checked:
        state = say("briefing.nothing_checked")
    elif briefing.customers and briefing.since:
        state = say(
            "briefing.unchanged",
            since=day_name(briefing.since, say),
            at_risk=at_risk(briefing, wording, say),
        )
    else:
        state = _calm(briefing, say)
    caveats = [say("briefing.snoozed", count=len(briefing.snoozed))] if briefing.snoozed else []
    caveats += [say("briefing.stale")] if briefing.stale else []
    yield Text(" ".join([f"**{as_text(title)}**", state, *caveats, *([f"({age})"] if age else [])]))
    if run_id and briefing.customers:
        yield Buttons((Button(say("briefing.show_list"), "ask", say("briefing.list_question")),))
    yield from _ways_back(briefing, say, run_id)
    if briefing.since is None:
        yield from small_print(briefing, say)


def _daily(briefing: Briefing, wording: Wording, say: Sentences, run_id: str) -> Iterator[Part]:
    changes = {
        "new": [entry.short_name for entry in briefing.changed("new")],
        "worse": [entry.short_name for entry in briefing.changed("worse")],
        "back": [entry.short_name for entry in briefing.changed("back")],
        "recovered": briefing.recovered,
        "closed": briefing.closed,
    }
    lines = [
        f"- {say(f'briefing.{kind}', names=as_text(_some(names, MAX_NAMES, say)))}"
        for kind, names in changes.items()
        if names
    ]
    lead = [at_risk(briefing, wording, say) if briefing.customers else _calm(briefing, say)]
    if briefing.stale:
        lead.append(say("briefing.stale"))
    if lines and briefing.since:
        lead.append(say("briefing.since", since=day_name(briefing.since, say)))
    yield Text("\n".join([say.entry("space").join(lead), *lines]))
    for place, entry in enumerate(briefing.top, 1):
        yield _card(place, entry, wording, say, run_id)
    if (more := len(briefing.customers) - len(briefing.top)) > 0:
        yield Note(say("briefing.more", count=more))
    if briefing.snoozed:
        yield Note(say("briefing.snoozed", count=len(briefing.snoozed)))
    yield from _ways_back(briefing, say, run_id)
    yield from small_print(briefing, say)


def _calm(briefing: Briefing, say: Sentences) -> str:
    return say("all_snoozed") if briefing.snoozed else say("briefing.calm")


def _ways_back(briefing: Briefing, say: Sentences, run_id: str) -> Iterator[Buttons]:
    buttons = tuple(
        unsnooze_button(say("bring_back", customer=entry.short_name), briefing, entry, run_id)
        for entry in (briefing.snoozed if run_id else ())
    )
    return (Buttons(buttons[start : start + _IN_A_ROW]) for start in range(0, len(buttons), _IN_A_ROW))


def unsnooze_button(label: str, briefing: Briefing, entry: Entry, run_id: str) -> Button:
    return Button(label, "unsnooze", f"{run_id}:{briefing.entries.index(entry) + 1}")


def small_print(briefing: Briefing, say: Sentences) -> Iterator[Note]:
    if briefing.unassigned:
        yield Note(say("briefing.unassigned", reason=briefing.unassigned))
    if briefing.clean_up:
        yield Note(say("briefing.clean_up", line=briefing.clean_up))
    if briefing.undated:
        yield Note(briefing.undated)
    if briefing.not_checked and briefing.since is None:  # said in the first one, not every day
        yield Note(say("briefing.not_checked", signals=say.entry("comma").join(briefing.not_checked)))


def _card(place: int, entry: Entry, wording: Wording, say: Sentences, run_id: str) -> Card:
    facts = (
        say("briefing.level", level=wording.level(entry.level)),
        say("briefing.open", amount=wording.amount(entry.amount, entry.estimated)) if entry.amount else "",
        _some(list(entry.owners.values()), MAX_OWNERS, say),
        say(f"briefing.tag.{entry.change}") if entry.change else "",
    )
    reasons = [f"- {as_text(reason)}" for reason in entry.brief_reasons]
    labels = {
        "why": say("buttons.why"),
        "draft": writing_sentences(say.language)("follow_up.button"),
        "snooze": say("buttons.snooze"),
    }
    buttons = tuple(Button(label, action, f"{run_id}:{place}") for action, label in labels.items())
    return Card(
        f"{place}. {entry.name}",
        " · ".join(filter(None, facts)),
        fields=((say("briefing.deal"), entry.deal),) if entry.deal else (),
        body="\n".join(reasons) + "\n\n" + say("briefing.next", step=as_text(entry.next_step)),
        buttons=buttons if run_id else (),
    )


def at_risk(briefing: Briefing, wording: Wording, say: Sentences) -> str:
    entries = briefing.customers
    amount, estimated = (
        round(sum(getattr(each, part) for each in entries), 2) for part in ("amount", "estimated")
    )
    if not amount:
        return say("briefing.at_risk_unpriced", count=len(entries))
    return say("briefing.at_risk", count=len(entries), amount=wording.amount(amount, estimated))


def _some(names: Sequence[str], most: int, say: Sentences) -> str:
    comma = say.entry("comma")
    if len(names) <= most + 1:  # "and 1 more" is no shorter than the name
        return str(comma.join(names))
    return say("briefing.and_more", names=comma.join(names[:most]), count=len(names) - most)


def _weekly(weekly: Weekly, currency: str | None, say: Sentences) -> Iterator[Part]:

    def amounts(movement: Movement) -> dict[str, str]:
        figures = {move: money(float(getattr(movement, move)), currency) for move in _MOVES}
        return figures | dict.fromkeys(movement.unknown(is_recorded=weekly.history_reaches), say("unknown"))

    yield Text(say("weekly.lead", since=day_name(weekly.start, say), **amounts(weekly.total)))
    if len(weekly.reps) > 1:
        yield Table(
            (say("weekly.rep"), *(say(f"weekly.columns.{move}") for move in _MOVES)),
            tuple((rep.name or say("weekly.nobody"), *amounts(rep).values()) for rep in weekly.reps),
            frozenset(range(1, len(_MOVES) + 1)),
        )
    if not weekly.history_reaches:
        since = weekly.history_since
        yield Text(say("history_since", day=day_name(since, say)) if since else say("no_history"))
    if weekly.total.estimated:
        yield Note(say("weekly.estimated", amount=money(float(weekly.total.estimated), currency)))


def _figures(movement: Movement) -> dict[str, object]:
    return {
        name: float(value) if isinstance(value, Decimal) else value
        for name, value in asdict(movement).items()
    }
