"""Every stored amount is in the organisation's one currency, so that any sum of them means something."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache, partial

from agent.core.errors import InputRefused
from agent.crm.importing.cells import Record
from agent.crm.importing.messages import refused, say
from agent.crm.importing.report import ImportReport, SheetReport, Undecided, typed
from agent.crm.importing.store import Store
from agent.crm.importing.survey import Survey
from agent.crm.importing.vocabulary import Unreadable, rough_worth
from agent.text.amounts import currency_signs

_FAR_OFF = 5  # times, as a rate for a hundred units is
_UNNAMED = "XXX"  # ISO's code for no currency
_ALWAYS = date.min.isoformat()


class Rates:
    """The exchange rates that admins have given. Each holds from its day until the next.

    `given` has keys such as `EUR@2026-07-01`, or `EUR` for the rate of this import's rows.
    """

    def __init__(self, store: Store, given: Mapping[str, float]) -> None:
        self._store = store
        self._undated: dict[str, float] = {}
        self._dated: dict[tuple[str, str], float] = {}
        for key, rate in given.items():
            code, day = _parsed(key, rate)
            if day:
                self._dated[code, day] = rate
            else:
                self._undated[code] = rate
        self._known: dict[str, dict[str, float]] = defaultdict(dict)
        stored = "SELECT currency, starts_on, rate FROM exchange_rates WHERE org = :org"
        for code, day, rate in store.run(stored).fetchall():
            self._known[code][day] = rate
        # Only a rate with a date says that what has closed since then was worth something else.
        self.restated = dict(sorted(self._dated, reverse=True))
        self.given = {*self._undated, *self.restated}

    def __contains__(self, code: object) -> bool:
        return code in self.given or code in self._known

    def save(self, day: str, report: ImportReport) -> None:
        """A rate with no date holds from `day` on, and a currency's first also before."""
        for code, rate in self._undated.items():
            if code in self.restated or code not in self._known:
                self._put(code, _ALWAYS, rate)
            elif self._in_force(code, day) != rate:
                report.note("new_rate", code=code, rate=rate)
            if code not in self.restated:
                self._put(code, day, rate)
        for code, since in self.restated.items():
            self._known[code] = {day: rate for day, rate in self._known[code].items() if day < since}
            later = "DELETE FROM exchange_rates WHERE org = :org AND currency = :code AND starts_on >= :since"
            self._store.run(later, code=code, since=since)
        for (code, starts_on), rate in self._dated.items():
            self._put(code, starts_on, rate)

    def on(self, code: str, day: str) -> float | None:
        if code in self._undated and day < self.restated.get(code, "9"):
            return self._undated[code]
        return self._in_force(code, day)

    def _in_force(self, code: str, day: str) -> float | None:
        rates = self._known.get(code, {})
        days = sorted(rates)
        return rates[days[index - 1]] if (index := bisect_right(days, day)) else None

    def _put(self, code: str, day: str, rate: float) -> None:
        self._known[code][day] = rate
        put = "INSERT OR REPLACE INTO exchange_rates VALUES (:org, :code, :day, :rate)"
        self._store.run(put, code=code, day=day, rate=rate)


def _parsed(key: str, rate: float) -> tuple[str, str | None]:
    if not (math.isfinite(rate) and rate > 0):
        raise refused("not_a_rate", code=key, rate=rate)
    code, dated, day = (part.strip() for part in key.upper().partition("@"))
    with suppress(ValueError):
        if re.fullmatch("[A-Z]{3}", code):
            return code, date.fromisoformat(day).isoformat() if dated else None
    raise refused("bad_rate", given=key)


@cache
def code_of(sign: str | None, ours: str | None) -> str | None:
    if sign is None:
        return ours
    codes = currency_signs().get(sign, (sign,))
    return ours if ours in codes else codes[0]


def settle_currency(store: Store, surveys: Sequence[Survey], given: str | None, rates: Rates) -> str | None:
    stored: str | None = store.value("SELECT currency FROM organisations WHERE org = :org")
    if given and not re.fullmatch("[A-Z]{3}", given):
        raise refused("bad_currency", given=given)
    if stored and given and stored != given:
        raise refused("currency_is_set", ours=stored, given=given)
    ours = stored or given or _infer(store, surveys, rates)
    if ours and ours in rates.given and rates.on(ours, "8") != 1:
        raise refused("own_rate", ours=ours)
    return ours


class Converter:
    """By the file's converted amount, else its rate, else the admin's rate for the day."""

    def __init__(self, survey: Survey, ours: str | None, rates: Rates, report: SheetReport) -> None:
        self._survey, self._ours, self._rates = survey, ours, rates
        self._note = cache(partial(report.note, ours=ours))
        self._is_inverse = cache(self._find_direction)

    def convert(self, record: Record, field: str, day: str) -> None:
        if field not in record:
            return
        layout = self._survey.layout
        try:
            self._convert(record, field, day)
            return
        except Unreadable as problem:
            layout.sheet.excuse(layout.refusal(record["row"], problem.field, problem))
        except InputRefused as refusal:  # of its column of rates
            if layout.sheet.asks:
                raise
            layout.sheet.excuse(refusal)
        # No amount, rather than a wrong one.
        record[field] = record["original_amount"] = record["original_currency"] = None

    def _convert(self, record: Record, field: str, day: str) -> None:
        amount, sign = record[field] or (None, None)
        code = code_of(record.get("currency") or sign, self._ours)
        if sign and code not in currency_signs()[sign]:
            raise Unreadable(sign, "other_sign", field, code=code)
        worth, worth_code = amount, code
        is_ours = amount and code == self._ours and (record.get("currency") or sign)
        if record.get("converted_amount") and not is_ours:
            worth, sign = record["converted_amount"]
            worth_code = code_of(record.get("converted_currency") or sign, self._ours)
            code = _UNNAMED if code == self._ours and amount != worth else code
            self._note("converted_by_file")
        if worth and worth_code and worth_code != self._ours:
            own = record if worth_code == code else {}
            worth = round(worth * self._rate(own, field, worth_code, day), 2)
        foreign = amount and code != self._ours
        record[field] = worth
        record["original_amount"], record["original_currency"] = (amount, code) if foreign else (None, None)

    def _rate(self, record: Record, field: str, code: str, day: str) -> float:
        if stated := record.get("rate") or record.get("inverse_rate"):
            self._note("converted_by_file")
            return float(1 / stated if "inverse_rate" in record or self._is_inverse() else stated)
        if rate := self._rates.on(code, day):
            self._note("converted", code=code, rate=rate)
            return rate
        problem = "no_early_rate" if code in self._rates else "no_rate"
        raise Unreadable("", problem, field, code=code, ours=self._ours, day=day)

    def _find_direction(self) -> bool:
        """HubSpot's rate multiplies an amount and Dynamics' divides it, under the same header."""
        layout, agreement = self._survey.layout, 0.0
        if "rate" in layout.choices.columns.values():
            return False
        for sign, stated in self._survey.rates:
            code = code_of(sign, self._ours) or ""
            if expected := self._rates.on(code, "8") or rough_worth(code, self._ours or ""):
                if abs(abs(math.log(stated)) - abs(math.log(expected))) > math.log(_FAR_OFF):
                    problem = say("odd_rate", rate=stated, code=code, header=typed(layout.header("rate")))
                    raise layout.refusal(layout.sheet.header_row, "rate", problem)
                agreement += math.log(expected) * math.log(stated)
        if not agreement and any(stated != 1 for _, stated in self._survey.rates):
            header = typed(layout.header("rate"))
            problem = say("which_way", ours=self._ours, header=header)
            refusal = layout.refusal(layout.sheet.header_row, "rate", problem)
            raise Undecided(refusal, "map", (f"{header}=rate", f"{header}=inverse_rate"))
        self._note("rate_divides" if agreement < 0 else "rate_multiplies", header=layout.header("rate"))
        return agreement < 0


def _is_shared(sign: str) -> bool:
    return len(currency_signs().get(sign, ())) > 1


def _infer(store: Store, surveys: Sequence[Survey], rates: Rates) -> str | None:
    """The currency that the files convert to, or else the one in them that has no rate."""
    earlier = any(store.count(table, "amount <> 0") for table in ("opportunities", "orders", "quotas"))
    if not earlier and (sign := next(filter(None, (each.converts_to for each in surveys)), None)):
        return code_of(sign, None)
    found = [(sign, survey, place) for survey in surveys for sign, place in survey.signs.items() if sign]
    if not found:
        return None
    found.sort(key=lambda each: _is_shared(each[0]))  # CAD says more than $
    unrated = [each for each in found if code_of(each[0], None) not in rates]
    sign, survey, place = (unrated or found)[0]
    code = code_of(sign, None)
    # People leave out their own $ or 元 and write the currency of a foreign amount.
    local = any(_is_shared(each) and code_of(each, code) == code for each, _, _ in found)
    mixed = not local and any(None in each.signs for each in surveys)
    converts = "converted_amount" in survey.layout.positions or survey.rates
    if 0 < len(unrated) < len(found):  # the admin has said which are foreign
        return code
    if mixed or earlier or converts or not unrated:
        others = sorted({code_of(each, code) or "" for each, _, _ in found} - {code})
        problem = say(
            "several_currencies" if others else "which_currency", code=code, other=next(iter(others), "")
        )
        raise survey.layout.refusal(*place, problem)
    return code
