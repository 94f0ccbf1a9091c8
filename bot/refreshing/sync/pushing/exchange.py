"""The copy holds every sum in the organisation's currency, and a CRM takes it in its record's."""

from dataclasses import dataclass

from agent.crm.importing.currencies import Rates


class NoRate(Exception):
    pass


@dataclass(frozen=True)
class Exchange:
    ours: str | None
    usual: str | None  # the CRM's, for a record that names none
    rates: Rates
    day: str

    def is_foreign(self, code: str | None) -> bool:
        return bool(self.ours) and (code or self.usual or self.ours) != self.ours

    def worth(self, code: str | None) -> float:
        """Of one unit, in our currency."""
        if not self.is_foreign(code):
            return 1
        if not (rate := self.rates.on(str(code or self.usual), self.day)):
            raise NoRate
        return rate
