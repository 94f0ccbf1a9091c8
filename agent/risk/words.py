"""Reasons, next steps and notices as sentences."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from agent.risk.assessment import CleanUp, CustomerRisk, Level
from agent.risk.availability import Off
from agent.risk.findings import Finding, Reason, Value
from agent.text.display import as_text, money, number
from agent.text.language import Language, Sentences

# A finding that has one of these values is told in another sentence.
_FORMS = {"wins": "learned", "at_least": "at_least", "no_activity": "no_activity"}


class Wording:
    """Gives Markdown in which text from records stays text. Pass `escape=str` for plain text."""

    def __init__(
        self, language: Language, currency: str | None = None, escape: Callable[[str], str] = as_text
    ) -> None:
        self._say = Sentences(Path(__file__).parent, language)
        self._currency, self._escape = currency, escape

    def reason(self, reason: Reason) -> str:
        """One sentence: the deal with most at stake, and how many more are like it."""
        others = sum(finding.deal_id is not None for finding in reason.findings[1:])
        sentence = self.finding(reason.findings[0])
        return self._say("and_others", sentence=sentence, count=others) if others else sentence

    def finding(self, finding: Finding) -> str:
        values = finding.values
        form = next((form for key, form in _FORMS.items() if values.get(key)), "reason")
        sentence = self._say(f"signals.{finding.signal}.{form}", **self._values(finding))
        if finding.deal_name is None:
            return sentence[0].upper() + sentence[1:]
        return self._say("of_deal", deal=self._escape(finding.deal_name), sentence=sentence)

    def next_step(self, customer: CustomerRisk) -> str:
        """Among several deals it says which. For a healthy customer, the rep's own next step, or nothing."""
        if not (reason := customer.next_step):
            steps = (risk.deal.next_step for risk in customer.deals)
            return self._escape(next(filter(None, steps), ""))
        finding, main = reason.findings[0], customer.main_deal
        if main and finding.deal_id:
            warnings = (found for each in customer.reasons for found in each.findings)
            finding = next((found for found in warnings if found.deal_id == main.id), finding)
        form = "at_the_meeting" if "planned_on" in finding.values else "next_step"
        step = self._say(f"signals.{finding.signal}.{form}", **self._values(finding))
        if finding.deal_name and customer.deals[1:]:
            step = self._say(
                "for_deal", deal=self._escape(finding.deal_name), step=step[0].lower() + step[1:]
            )
        if not main or main.id == finding.deal_id:
            return step
        return self._say(
            "main_deal." + ("with_step" if main.next_step else "alone"),
            deal=self._escape(main.name),
            amount=self.amount(main.amount or 0, main.amount or 0 if main.estimated else 0),
            own_step=self._escape(main.next_step or ""),
            step=step,
        )

    def name(self, customer: CustomerRisk) -> str:
        return self._escape(customer.name) if customer.name else self._say("no_customer")

    def level(self, level: Level) -> str:
        return self._say(f"levels.{level}")

    def signal(self, name: str) -> str:
        return self._say(f"signals.{name}.name")

    def amount(self, amount: float, estimated: float) -> str:
        form = "stated" if not estimated else "estimated" if estimated == amount else "partly_estimated"
        return self._say(
            f"amounts.{form}",
            amount=money(amount, self._currency),
            estimated=money(estimated, self._currency),
        )

    def clean_up(self, clean_up: CleanUp) -> str:
        """Nothing, if no deal is dead."""
        if not clean_up.deals:
            return ""
        amount = (
            self.amount(clean_up.amount, clean_up.estimated)
            if clean_up.amount
            else self._say("amounts.unknown")
        )
        return self._say("clean_up", count=len(clean_up.deals), days=clean_up.older_than_days, amount=amount)

    def undated(self, count: int) -> str:
        return self._say("undated", count=count) if count else ""

    def off(self, off: Off) -> str:
        return self._say(f"causes.{off.cause}", signal=self.signal(off.signal), needs=off.needs)

    def _values(self, finding: Finding) -> dict[str, object]:
        return {key: self._value(key, value) for key, value in finding.values.items()}

    def _value(self, key: str, value: Value) -> object:
        match value:
            case date():
                return value.isoformat()
            case int() | float() if key.endswith("_amount"):
                return money(value, self._currency)
            case float():
                return number(value)
            case str() if key == "dimension":
                return self._say.entry("dimensions").get(value) or self._escape(value)
            case str():
                return self._escape(value)
        return value
