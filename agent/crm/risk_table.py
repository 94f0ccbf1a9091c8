"""A CRM that also knows which of its customers are at risk."""

from collections.abc import Callable
from datetime import date

from agent.crm.reader import Crm
from agent.crm.risk import Assessment, RiskSettings, assess
from agent.crm.scope import Scope


class RiskCrm(Crm):
    """`real_today` tells a past day, which is replayed, from a record misdated in the future."""

    def __init__(
        self,
        crm: Crm,
        settings: RiskSettings | None = None,
        real_today: Callable[[], date | None] = lambda: None,
    ) -> None:
        vars(self).update(vars(crm))  # the same database, however it was opened
        self.risk_settings = settings or RiskSettings()
        self.real_today = real_today

    def assess(self, scope: Scope, day: date, customer_id: str | None = None) -> Assessment:
        return assess(self, scope, day, self.risk_settings, customer_id=customer_id, today=self.real_today())


def with_risk(crm: Crm) -> RiskCrm:
    """With the default settings, unless it has its own."""
    return crm if isinstance(crm, RiskCrm) else RiskCrm(crm)
