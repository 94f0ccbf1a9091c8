"""Will we hit the quarter? The conclusion first, then each team and rep."""

from collections.abc import Iterator, Mapping

from agent.conversation.events import Answer, Listing
from agent.crm.database import Cell
from agent.questions.attainment import percent, quota_notes
from agent.questions.caveats import old_data
from agent.questions.computed_tables import queries_behind, table_of
from agent.questions.queries import Queries
from agent.questions.words import Wording
from agent.risk.forecast import Forecast, Outlook, forecast

_AGAINST_QUOTA = ("quota", "revenue", "attainment", "gap", "coverage", "forecast", "forecast_attainment")
_PIPELINE = ("in_play", "estimated", "later", "dead")


def outlook(queries: Queries, wording: Wording, values: Mapping[str, Cell]) -> tuple[Answer, bool]:
    crm, day = queries.crm, queries.asker.today
    result = forecast(
        crm, queries.scope, day, crm.risk_settings, queries.fiscal_year_starts, today=crm.real_today()
    )
    total = result.total
    values = {
        **values,
        **_figures(total),
        "ends_on": str(result.ends_on),
        "closed": result.learned_from,
        "win_rate": 100 * crm.risk_settings.win_rate,
    }

    def say(key: str, *, markdown: bool = True) -> str:
        return wording.tell(f"forecast.{key}", values, markdown=markdown)

    conclusion = " ".join(filter(None, (say(_verdict(total)), old_data(queries, wording))))
    lines = {
        "so_far": total.gap,
        "some_without_quota": total.quota and total.without_quota,
        "made_of": True,
        "estimated": total.estimated,
        "unpriced": total.unpriced,
        "later": total.later,
        "dead": total.dead,
    }
    text = conclusion + "\n\n" + "\n".join(f"- {say(key)}" for key, applies in lines.items() if applies)
    note = say("learned" if result.learned_from else "assumed", markdown=False)
    of_reps = sum(rep.quota or 0 for rep in result.reps)
    notes = (note, *quota_notes(total.quota or 0, of_reps, result.assumed, wording))
    listings = (*_tables(result, wording), *queries_behind(result.sources))
    return Answer(text, "saved question", listings, notes=notes), bool(total.quota)


def _verdict(total: Outlook) -> str:
    if total.forecast_attainment is None:
        return "no_quota"
    if not total.gap:
        return "reached"
    return "on_course" if total.forecast_attainment >= 1 else "short"


def _tables(result: Forecast, wording: Wording) -> Iterator[Listing]:
    def table(title: str, kind: str, outlooks: tuple[Outlook, ...], columns: tuple[str, ...]) -> Listing:
        records = []
        for each in outlooks:
            figures = _figures(each)
            key: dict[str, Cell] = {"owner_id": each.owner_ids[0]} if kind == "rep" else {}
            records.append({**key, kind: each.name, **{column: figures[column] for column in columns}})
        return table_of(records, wording, wording.say(f"forecast.tables.{title}"))

    if len(result.teams) > 1:
        yield table("teams", "team", result.teams, _AGAINST_QUOTA)
    if len(result.reps) > 1:
        yield table("reps", "rep", result.reps, _AGAINST_QUOTA)
        yield table("pipeline", "rep", result.reps, _PIPELINE)


def _figures(outlook: Outlook) -> dict[str, Cell]:
    """A forecast has no cents: it is not that exact."""
    return {
        "quota": outlook.quota,
        "revenue": outlook.won,
        "attainment": percent(outlook.attainment),
        "gap": outlook.gap,
        "coverage": outlook.coverage and round(outlook.coverage, 1),
        "forecast": round(outlook.forecast),
        "forecast_attainment": percent(outlook.forecast_attainment),
        "from_open": round(outlook.from_open),
        "from_new": round(outlook.from_new),
        "in_play": outlook.open,
        "estimated": outlook.estimated,
        "unpriced": outlook.unpriced,
        "later": outlook.later,
        "dead": outlook.dead,
        "without_quota": outlook.without_quota,
    }
