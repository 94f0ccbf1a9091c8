"""The rates at which a company's own amounts become the organisation's currency."""

from collections.abc import Mapping
from typing import Any

from agent.crm.importing.currencies import Rates
from agent.crm.importing.store import Store

_AMOUNT = {"opportunities": "amount", "orders": "amount", "products": "list_price"}
_VALUED_ON = {"opportunities": "closed_on", "orders": "ordered_on"}


class FieldRates:
    """A record's own amount shows its rate. Else it is the admin's or the CRM's, or that of a row like it."""

    def __init__(self, store: Store, kind: str, rates: Rates, ours: str | None, day: str) -> None:
        self._store, self._kind, self._rates, self._day = store, kind, rates, day
        self.ours = ours
        self._shown: dict[str, float] = {}

    def usual(self, code: str) -> float | None:
        return (self._rates.on(code, self._day) or self._shown.get(code)) if self.ours else None

    def of_row(self, row: Mapping[str, Any], code: str) -> float | None:
        if row.get("original_currency") == code and (rate := self._implied(row)):
            return rate
        return self._rates.on(code, row.get(_VALUED_ON.get(self._kind, "")) or self._day) or self.usual(code)

    def learn(self, row: Mapping[str, Any]) -> None:
        if rate := self._implied(row):
            self._shown[row["original_currency"]] = rate

    def rows(self, table: str, turns: range) -> list[Mapping[str, Any]]:
        """What `of_row` needs of these incoming rows."""
        if self._kind not in _AMOUNT:
            return [{}] * len(turns)
        names = [_AMOUNT[self._kind], "original_amount", "original_currency"]
        names += [_VALUED_ON[self._kind]] if self._kind in _VALUED_ON else []
        found = self._store.run(
            f"SELECT turn, {', '.join(names)} FROM {table} WHERE turn BETWEEN {turns[0]} AND {turns[-1]}"
        )
        rows = {turn: dict(zip(names, values, strict=True)) for turn, *values in found}
        for row in rows.values():
            self.learn(row)
        return [rows.get(turn, {}) for turn in turns]

    def _implied(self, row: Mapping[str, Any]) -> float | None:
        original, worth = row.get("original_amount"), row.get(_AMOUNT.get(self._kind, ""))
        return worth / original if original and worth else None
