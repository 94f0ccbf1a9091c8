"""The pipeline and risk board: saved questions and the briefing's computation, with no SQL of its own."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from adapters.chat.messages import Table
from agent.conversation.events import Answer, Asker, Ran
from agent.crm.database import Cell, Result
from agent.questions.references import why_question
from agent.risk.words import Wording
from agent.text.display import money
from agent.text.language import Language, Sentences
from bot.features.briefings.cards import at_risk, day_name, small_print
from bot.features.briefings.words import sentences as briefing_words
from bot.home import Home
from bot.http.caller import Caller
from bot.http.console import traces
from bot.http.console.messages import nodes
from bot.http.console.words import sentences
from bot.refreshing.sync.status import findings
from bot.state.audit import Audit
from bot.turn import replies
from scheduler.briefings.briefing import Briefing, Entry, compose

MOST_CUSTOMERS = 100

_UNKNOWN = "–"


def board(caller: Caller, language: Language) -> dict[str, Any]:
    home, asker, say = caller.services.home, caller.asker(language), briefing_words(language)
    organisation = home.crm.organisation(home.org)
    saved = caller.services.assistant.saved
    questions = sentences(language).entry("board.questions")
    answers = {
        name: answer
        for name, question in questions.items()
        if (answer := saved.answer(question, asker)) and answer.listings
    }
    assessment = home.crm.assess(asker.scope, asker.today)  # as Why? does
    results = [each.result for answer in answers.values() for each in answer.listings]
    _audit(home.audit, asker, [*results, *assessment.sources])

    currency = organisation.currency
    words = Wording(language, currency, escape=str)
    briefing = compose(assessment, words)
    scope = replies.scope_in_words(asker.person, asker.scope, None, say)
    return {
        "day": day_name(asker.today, say),
        "footer": replies.provenance((), scope, organisation, asker.today, home.settings.time_zone, say),
        "sync": _sync(home, language) if asker.person.role == "admin" else [],  # an error may quote a record
        "questions": questions | {"risk": say("briefing.list_question")},
        "tiles": [
            *(
                _tile(name, answer, currency, known=not saved.lacks_data(questions[name], asker))
                for name, answer in answers.items()
            ),
            _risk_tile(briefing, words, currency, language) | {"queries": traces.queries(assessment.sources)},
        ],
        "stages": _stages(answers["pipeline"], currency) if "pipeline" in answers else [],
        "closing": _table(answers["closing"], currency, say) if "closing" in answers else None,
        "customers": [_customer(each, words, language) for each in briefing.customers[:MOST_CUSTOMERS]],
    }


def _sync(home: Home, language: Language) -> list[dict[str, Any]]:
    found = findings(home, language)
    return [{"text": it.detail, "is_bad": it.verdict == "FAIL"} for it in found if it.verdict != "off"]


def _audit(audit: Audit, asker: Asker, results: Sequence[Result]) -> None:
    ran = [asdict(Ran(each.sql, len(each.rows))) for each in results]
    audit.record(asker.person, "board", "console", queries=ran)


def _tile(name: str, answer: Answer, currency: str | None, *, known: bool) -> dict[str, Any]:
    """The answer's own sentence goes with the figure, since it says what the figure leaves out."""
    results = [each.result for each in answer.listings]
    totals = next(iter(results[-1].records()), {})
    counted = next(iter(totals.values()), None)  # a sum over no deals is NULL, like one over no amounts
    total = 0 if known and counted == 0 else totals.get("total")
    return {
        "name": name,
        "figure": _figure(total, totals.get("total_estimate"), currency),
        "nodes": nodes(answer.text),
        "notes": answer.notes,
        "queries": traces.queries(results),
    }


def _figure(amount: Cell, estimate: Cell, currency: str | None) -> str:
    if isinstance(amount, int | float):
        return money(amount, currency)
    return f"≈ {money(estimate, currency)}" if isinstance(estimate, int | float) else _UNKNOWN


def _risk_tile(
    briefing: Briefing, words: Wording, currency: str | None, language: Language
) -> dict[str, Any]:
    say, total = briefing_words(language), sum(each.amount for each in briefing.customers)
    is_calm = bool(briefing.checked) and not briefing.customers
    is_exact = is_calm or (total and not any(each.estimated for each in briefing.customers))
    calm = say("briefing.calm" if is_calm else "briefing.nothing_checked")
    return {
        "name": "risk",
        "figure": _figure(total if is_exact else None, total or None, currency),
        "calm": is_calm,
        "nodes": nodes(at_risk(briefing, words, say) if briefing.customers else calm),
        "notes": [say("briefing.stale")] * briefing.stale
        + [note.text for note in small_print(briefing, say)],
    }


def _stages(answer: Answer, currency: str | None) -> list[dict[str, Any]]:
    """Bars are by amount, or where the CRM has none by the estimate or the number of deals."""
    rows: list[dict[str, Any]] = answer.listings[0].result.records()
    if not all({"stage", "deals", "amount"} <= row.keys() for row in rows):  # a company's own question
        return []
    measure = next((each for each in ("amount", "estimate") if any(row.get(each) for row in rows)), "deals")
    longest = max((abs(row[measure] or 0) for row in rows), default=0) or 1
    return [
        {
            "stage": row["stage"] or _UNKNOWN,
            "deals": row["deals"],
            "amount": _figure(row["amount"], row.get("estimate"), currency),
            "share": max(row[measure] or 0, 0) / longest,
        }
        for row in sorted(rows, key=lambda row: -(row[measure] or 0))
    ]


def _table(answer: Answer, currency: str | None, say: Sentences) -> dict[str, Any] | None:
    tables = (each for each in replies.body(answer, currency, say) if isinstance(each, Table))
    return next((asdict(each) | {"numeric": sorted(each.numeric)} for each in tables), None)


def _customer(entry: Entry, words: Wording, language: Language) -> dict[str, Any]:
    return {
        "name": entry.name,
        "level": entry.level,
        "level_name": briefing_words(language)("briefing.level", level=words.level(entry.level)),
        "amount": words.amount(entry.amount, entry.estimated) if entry.amount else "",
        "owners": list(entry.owners.values()),
        "deal": entry.deal,
        "reasons": entry.brief_reasons,
        "next_step": entry.next_step,
        "why": why_question(entry.customer_id, entry.name, language),
    }
