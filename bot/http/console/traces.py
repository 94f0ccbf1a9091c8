"""How an answer came about."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from agent.crm.database import Result
from bot.turn.store import Turn


def of_turn(turn: Turn) -> dict[str, Any]:
    answer = turn.answer
    results = [each.result for each in answer.listings]
    results += [each for artifact in answer.artifacts for each in artifact.sources.values()]
    return {
        "answered_by": answer.answered_by,
        "seconds": turn.seconds,
        "skills": list(dict.fromkeys(step.skill for step in turn.steps)),
        "tokens_in": sum(step.tokens_in for step in turn.steps),
        "tokens_out": sum(step.tokens_out for step in turn.steps),
        "steps": list(map(asdict, turn.steps)),
        "queries": queries(results),
        "passages": list(map(asdict, answer.citations)),
        "footer": turn.footer,
    }


def queries(results: Iterable[Result]) -> list[dict[str, Any]]:
    distinct = {each.sql: each for each in results}.values()
    return [{"sql": each.sql, "rows": len(each.rows), "truncated": each.truncated} for each in distinct]
