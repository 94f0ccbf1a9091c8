"""The exchange rates that admins have given. Each holds from its day until the next."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from datetime import date

from agent.core.errors import InputRefused
from agent.crm.importing.messages import say
from agent.crm.importing.store import Store

_ALWAYS = date.min.isoformat()


class Rates:
    """`given` has keys such as `EUR@2026-07-01`, or `EUR` for the rate of this import's rows."""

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

    def save(self, day: str) -> list[str]:
        """A rate with no date holds from `day` on, and a currency's first also before. Gives what to note."""
        notes: list[str] = []
        for code, rate in self._undated.items():
            if code in self.restated or code not in self._known:
                self._put(code, _ALWAYS, rate)
            elif self._in_force(code, day) != rate:
                notes.append(say("new_rate", code=code, rate=rate))
            if code not in self.restated:
                self._put(code, day, rate)
        for code, since in self.restated.items():
            self._known[code] = {day: rate for day, rate in self._known[code].items() if day < since}
            later = "DELETE FROM exchange_rates WHERE org = :org AND currency = :code AND starts_on >= :since"
            self._store.run(later, code=code, since=since)
        for (code, starts_on), rate in self._dated.items():
            self._put(code, starts_on, rate)
        return notes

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
        raise InputRefused(say("not_a_rate", code=key, rate=rate))
    code, dated, day = (part.strip() for part in key.upper().partition("@"))
    try:
        if re.fullmatch("[A-Z]{3}", code):
            return code, date.fromisoformat(day).isoformat() if dated else None
    except ValueError:
        pass
    raise InputRefused(say("bad_rate", given=key))
