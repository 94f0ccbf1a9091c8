"""What the model needs to know of this company, and cannot read from the schema."""

from dataclasses import dataclass

from agent.conversation.ability import Ability, Asked, Background
from agent.crm.lookup import Lookup
from agent.crm.reader import Crm
from agent.crm.stages import read_funnel
from agent.questions.periods import Calendar

MOST_NAMES = 60  # in each list
LONGEST_NAME = 60

_PERIODS = (
    *(f"{which} {unit}" for unit in ("week", "quarter", "fiscal year") for which in ("this", "last")),
    "next quarter",
)


@dataclass(frozen=True)
class CompanyFacts(Ability):
    crm: Crm
    fiscal_year_starts: int

    def background(self, asked: Asked) -> Background:
        asker = asked.asker
        funnel = read_funnel(Lookup(self.crm, asker.scope, asker.today))
        stages = {"open": funnel.open, "won": funnel.won, "lost": funnel.lost}
        left_out = self.crm.left_out(asker.scope.org)
        return Background(
            {
                "periods": self._periods(Calendar(asker.today, self.fiscal_year_starts)),
                "stages": {status: names[:MOST_NAMES] for status, names in stages.items() if names},
                "not_imported": {
                    table: [header[:LONGEST_NAME] for header in headers[:MOST_NAMES]]
                    for table, headers in left_out.items()
                },
            }
        )

    def _periods(self, calendar: Calendar) -> dict[str, str]:
        periods = {}
        for name in _PERIODS:
            period = calendar.read(name)
            assert period, name
            year, quarter = calendar.fiscal_place(period.start)
            called = f"Q{quarter} " * ("quarter" in name) + f"FY{year}, " * ("week" not in name)
            periods[name] = f"{called}{period.start} to {period.last}"
        return periods
