"""What the model needs to know of this company, and cannot read from the schema."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from agent.conversation.ability import Ability, Asked, Background
from agent.conversation.events import Asker
from agent.core.errors import QueryRefused
from agent.crm.field_catalog import CustomColumn
from agent.crm.lookup import Lookup
from agent.crm.reader import Crm
from agent.crm.stages import read_funnel
from agent.questions.periods import Calendar

MOST_NAMES = 60  # in each list
LONGEST_NAME = 60
MOST_FIELDS = 20  # of one table, whose values are listed
MOST_VALUES = 12
SCANNED_ROWS = 2_000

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
                "field_values": self._field_values(asker),
                "not_imported": {
                    table: [header[:LONGEST_NAME] for header in headers[:MOST_NAMES]]
                    for table, headers in left_out.items()
                },
            }
        )

    def _field_values(self, asker: Asker) -> dict[str, list[str]]:
        """Read in the asker's Scope, since even a list of a field's values tells of others' records."""
        values = {}
        for table in self.crm.catalog.queryable if self.crm.revision else ():
            columns = self.crm.catalog.tables[table].queryable.values()
            own = (each.field for each in columns if isinstance(each, CustomColumn) and not each.deprecated)
            if fields := [field for field in own if field.is_choice][:MOST_FIELDS]:
                sql = f'SELECT {", ".join(field.quoted for field in fields)} FROM "{table}"'
                with suppress(QueryRefused):  # too slow, and the model can still ask
                    rows = self.crm.read(sql, asker.scope, asker.today, max_rows=SCANNED_ROWS).rows
                    for field, cells in zip(fields, zip(*rows, strict=True), strict=False):
                        commonest = Counter(filter(None, cells)).most_common(MOST_VALUES)
                        values[f"{table}.{field.name}"] = [str(each)[:LONGEST_NAME] for each, _ in commonest]
        return {name: found for name, found in values.items() if found}

    def _periods(self, calendar: Calendar) -> dict[str, str]:
        periods = {}
        for name in _PERIODS:
            period = calendar.read(name)
            assert period, name
            year, quarter = calendar.fiscal_place(period.start)
            called = f"Q{quarter} " * ("quarter" in name) + f"FY{year}, " * ("week" not in name)
            periods[name] = f"{called}{period.start} to {period.last}"
        return periods
