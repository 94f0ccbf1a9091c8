"""Every stored amount is in the organisation's one currency, so that any sum of them means something."""

import re
from collections.abc import Sequence
from functools import cache

from agent.crm.importing.store import Store
from agent.crm.importing.survey import Survey
from agent.crm.importing.vocabulary import currency_signs
from agent.errors import InputRefused


@cache
def code_of(sign: str | None, ours: str | None) -> str | None:
    if sign is None:
        return ours
    codes = currency_signs().get(sign, (sign,))
    return ours if ours in codes else codes[0]


def settle_currency(store: Store, surveys: Sequence[Survey], given: str | None) -> str | None:
    """The organisation's currency, once every other in the files is known to have a rate."""
    stored: str | None = store.value("SELECT currency FROM organisations WHERE org = :org")
    if given and not re.fullmatch("[A-Z]{3}", given):
        raise InputRefused(f"--currency cannot be {given!r}. Give a three-letter code, such as USD.")
    if stored and given and stored != given:
        raise InputRefused(
            f"The CRM's amounts are in {stored}, and that cannot change. Leave out --currency; "
            f"amounts marked as {given} are converted by --rate {given}=…"
        )
    ours = stored or given or _infer(store, surveys)
    for survey in surveys:
        if survey.layout.choices.rates.get(ours or "", 1) != 1:
            raise InputRefused(
                f"The CRM's amounts are in {ours}, so it takes no --rate. Leave that rate out."
            )
        for sign, place in survey.signs.items():
            code = code_of(sign, ours)
            if code != ours and code not in survey.layout.choices.rates:
                fix = f"Pass --rate {code}=N, where N is what one {code} is worth in {ours}."
                raise survey.layout.refusal(
                    *place, f"this amount is in {code}, and the CRM's are in {ours}. {fix}"
                )
    return ours


def _is_shared(sign: str) -> bool:
    return len(currency_signs().get(sign, ())) > 1


def _infer(store: Store, surveys: Sequence[Survey]) -> str | None:
    """The one currency in the files that has no rate."""
    found = [(sign, survey, place) for survey in surveys for sign, place in survey.signs.items() if sign]
    if not found:
        return None
    found.sort(key=lambda each: _is_shared(each[0]))  # CAD says more than $
    unrated = [each for each in found if code_of(each[0], None) not in each[1].layout.choices.rates]
    sign, survey, place = (unrated or found)[0]
    code = code_of(sign, None)
    # People leave out their own $ or 元 and write the currency of a foreign amount.
    local = any(_is_shared(each) and code_of(each, code) == code for each, _, _ in found)
    mixed = not local and any(None in each.signs for each in surveys)
    earlier = any(store.count(table, "amount <> 0") for table in ("opportunities", "orders", "quotas"))
    if mixed or earlier or not unrated:
        raise survey.layout.refusal(
            *place,
            f"this amount is in {code}, and the currency of the others is not known. Pass --currency {code} "
            f"if all are in {code}. If not, pass --currency with the company's own, and --rate {code}=N.",
        )
    return code
