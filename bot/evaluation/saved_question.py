"""A good answer of the model's, as a saved question: the next person gets it at once and for nothing."""

import re
from dataclasses import dataclass
from typing import Any

from agent.conversation.events import Asker
from agent.core.errors import InputRefused
from agent.crm.database import Result
from agent.questions import SavedQuestions
from agent.questions.periods import ALL_TIME, Calendar
from agent.questions.questions_file import add_question
from agent.questions.vocabulary import Piece, Sentence, built_in_vocabulary
from agent.risk.table import RiskCrm
from bot.evaluation.general_query import Query
from bot.evaluation.history import SHORT_ID, History
from bot.evaluation.response import count_unverified
from bot.evaluation.rows import has_rows
from bot.features.feedback.ratings import DOWN, Ratings
from bot.home import Home
from bot.state.audit import COMMAND_LINE
from bot.turn.store import Turn

_BY_HAND = "Write this question by hand: see docs/operate/customising.md."
_SYNTAX = re.compile(r"[][()|{}<>]")  # of a phrasing
_PERIOD = re.compile(r"(?i)(?:\b(?:in|for|during|over|of|from)\s+)?(?:the\s+)?在?\{period\}(?:'s|的)?")


@dataclass(frozen=True)
class Saved:
    entry: dict[str, Any]
    freed: tuple[str, ...]  # what was generalised, in words


def save_answer(home: Home, turn_id: str, question: str | None = None) -> Saved:
    """`question` stands in for what the person typed."""
    history = History(home.records)
    turn = history.find(turn_id)
    result = _its_query(turn, Ratings(home.records).of(turn))
    if not question and history.leading_to(turn):
        raise InputRefused(
            "Other questions came before it, and it may lean on them. Give it in full with --question."
        )
    asker, question = (
        history.asker(turn, home.directory(), home.settings.today),
        _SYNTAX.sub(" ", question or turn.message.text),
    )
    calendar = Calendar(asker.today, home.settings.fiscal_year_starts)
    saved = _generalised(home.crm, calendar, asker, f"saved_{turn.id[:SHORT_ID]}", question, result.sql)
    _try_out(home, asker, saved.entry, question, result.sql)
    comment = f"From turn {turn.id[:SHORT_ID]}. A model wrote the SQL."
    add_question(home.questions_file, saved.entry, comment)
    home.audit.record(None, "save question", COMMAND_LINE, turn=turn.id, saved=saved.entry)
    return saved


def _its_query(turn: Turn, thumb: int | None) -> Result:
    answer = turn.answer
    listings = [each for each in answer.listings if each.shown] or answer.listings
    faults = {
        "was not the model's": answer.answered_by != "model",
        "got a thumbs-down": thumb == DOWN,
        "has unverified figures": count_unverified(answer),
        "does not come from exactly one query": len(listings) != 1,
        "draws on more than the CRM": any(each.used for each in answer.citations) or answer.proposals,
    }
    if fault := next((fault for fault, applies in faults.items() if applies), None):
        raise InputRefused(f"That answer {fault}, so it cannot be saved. Choose another turn.")
    return listings[0].result


def _generalised(crm: RiskCrm, calendar: Calendar, asker: Asker, name: str, question: str, sql: str) -> Saved:
    sentence, query = Sentence(question, built_in_vocabulary(), calendar), Query(sql, crm, asker)
    freed, slots, entry = [], list[Piece](), dict[str, Any]()
    if query.free_owner():
        freed.append(f"{asker.person.name}'s id became whoever asks, or the person or team that they name.")
    for piece in sentence.known():
        typed = sentence.typed(piece.start, piece.end)
        if piece.kind == "period" and (period := calendar.read_joined(piece.value)) and period != ALL_TIME:
            if "period" in query.filters or not query.free_period(period):
                raise InputRefused(f"Its SQL has no one range of dates that is just {typed!r}. {_BY_HAND}")
            freed.append(f"{typed!r} became whichever period is asked about, and all time if none is.")
            slots.append(piece)
        elif piece.kind == "count" and query.free_count(piece.value):
            freed.append(f"{typed!r} became whichever count is asked for.")
            slots.append(piece)
            entry["count"] = piece.value
    if query.free_today():
        freed.append(f"{asker.today} became the day of asking.")
    query.check_nothing_is_frozen(question)

    phrasing = sentence.text
    for piece in reversed(slots):
        start, end = sentence.tokens[piece.start].start, sentence.tokens[piece.end - 1].end
        phrasing = f"{phrasing[:start]}{{{piece.kind}}}{phrasing[end:]}"
    title = " ".join(_PERIOD.sub("", phrasing).replace("{count}", "").split()).strip(" ,.?!。")
    entry = {"phrasings": phrasing if slots else None, "filters": query.filters, **entry, "sql": query.sql()}
    given = {key: value for key, value in entry.items() if value}
    return Saved({"id": name, "title": title[:1].upper() + title[1:], **given}, tuple(freed))


def _try_out(home: Home, asker: Asker, entry: dict[str, Any], question: str, sql: str) -> None:
    """It must take no other question's words, and give the same person the same rows through the guard."""
    stored, fiscal_year_starts = home.crm.stored, home.settings.fiscal_year_starts
    if any(each.get("id") == entry["id"] for each in stored.catalog.questions):
        raise InputRefused(f"That answer is saved already, as {entry['id']} in {home.questions_file}.")
    for words in (question, entry["title"]):
        taken = SavedQuestions(home.crm, fiscal_year_starts).answer(words, asker)
        if taken and taken.answered_by == "saved question":
            raise InputRefused(f"A saved question answers {words!r} already. Reword it with --question.")
    catalog = stored.stated.model_copy(update={"questions": (*stored.catalog.questions, entry)})
    crm = RiskCrm(home.crm_by(catalog), home.risk_settings)
    answer = SavedQuestions(crm, fiscal_year_starts).answer(question, asker)
    if not (answer and answer.listings):
        raise InputRefused(f"A saved question would not recognise {question!r}. Reword it with --question.")
    if not has_rows(answer.listings[0].result, home.crm.query(sql, asker.scope, asker.today)):
        raise InputRefused(f"Made general, it gives {asker.person.name} other rows than it did. {_BY_HAND}")
