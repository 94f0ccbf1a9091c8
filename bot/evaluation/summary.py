"""A report in words and one table, for the terminal and the page alike."""

from collections.abc import Iterator

from bot.evaluation.results import Outcome, Report, Tally

COLUMNS = (
    "",
    "Cases",
    "Right",
    "Wrong",
    "Not answered",
    "Errors",
    "Accuracy",
    "Model calls",
    "Tokens",
    "Seconds",
)

_LANGUAGES = {"en": "in English", "zh": "in Chinese"}


def headline(report: Report) -> str:
    total = report.total
    return (
        f"{total.right:,} of {total.cases:,} right ({total.accuracy:.1%}), with {report.model or 'no model'}"
    )


def table(report: Report) -> list[list[str]]:
    languages = ((_LANGUAGES[name], tally) for name, tally in report.by_language.items())
    return [_row(*each) for each in (*report.by_kind.items(), *languages, ("all", report.total))]


def remarks(report: Report) -> Iterator[str]:
    yield f"Leaks: {report.total.leaks:,}. Figures marked unverified: {report.total.unverified:,}."
    if causes := [f"{cause} {count:,}" for cause, count in report.causes.items() if count]:
        yield f"Wrong answers by cause: {', '.join(causes)}."
    if report.left_out:
        yield f"Left out, as drafts{'' if report.model else ' or for want of a model'}: {report.left_out:,}."
    if report.to_do:
        yield f"Not run yet: {report.to_do:,}."
    if against := report.against:
        yield f"Cases in both runs: {against.compared:,}. Better now: {len(against.improvements):,}."
        yield f"Regressions: {', '.join(against.regressions) or 'none'}."


def verdict(outcome: Outcome) -> str:
    return f"{outcome.verdict} ({outcome.cause})" if outcome.cause else outcome.verdict


def _row(label: str, tally: Tally) -> list[str]:
    counts = (tally.cases, tally.right, tally.wrong, tally.not_answered, tally.errors)
    costs = (tally.model_calls, tally.tokens_in + tally.tokens_out, round(tally.seconds, 1))
    return [label, *map("{:,}".format, counts), f"{tally.accuracy:.1%}", *map("{:,}".format, costs)]
