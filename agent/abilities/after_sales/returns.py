"""Whether an order can be returned. Code decides, and the policy is cited beside the decision."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Literal

from agent.abilities.after_sales.orders import Order
from agent.conversation.documents import KnowledgeSource
from agent.conversation.events import Asker, Citation
from agent.text.display import as_text
from agent.text.language import LANGUAGES, Sentences
from agent.text.numerals import NUMBER, value_of

Outcome = Literal["open", "last_day", "closed", "not_delivered", "cancelled", "returned", "unknown"]

FOLDER = Path(__file__).parent

_STATUSES: dict[Outcome, str] = {
    "cancelled": r"cancell?ed|void(ed)?|已?(取消|作废)",
    "returned": r"returned|refunded|已退[货款]?",
    "not_delivered": r"placed|new|pending|processing|shipped|in[ _]transit"
    r"|已下单|待(付款|发货|收货)|已发货|运输中",
}
_ABOUT_RETURNS = re.compile(r"(?i)\breturn(?!s? on\b)|refund|退[货换款]")
_DAYS = re.compile(rf"(?<![a-z\d])({NUMBER})\)?[ -]?(?:calendar |个?自然)?(?:days?\b|[天日])")


@dataclass(frozen=True)
class Verdict:
    order: Order
    outcome: Outcome
    days: int  # the window
    last_day: date | None = None

    def days_from(self, today: date) -> int | None:
        """To the window's last day, or since it."""
        return abs((self.last_day - today).days) if self.last_day else None

    def in_words(self, today: date, say: Sentences) -> str:
        """Markdown."""
        return say(
            f"verdict.{self.outcome}",
            order=as_text(self.order.id),
            delivered_on=self.order.delivered_on,
            days=self.days,
            last_day=self.last_day,
            count=self.days_from(today),
        )


@dataclass(frozen=True)
class Policy:
    passage: Citation | None
    notes: tuple[str, ...]  # for the person


def judge(order: Order, days: int, today: date) -> Verdict:
    """The day after delivery is the first of the window, and its last day counts in full."""
    status = (order.status or "").strip().lower()
    stated = next((outcome for outcome, words in _STATUSES.items() if re.fullmatch(words, status)), None)
    if stated in ("cancelled", "returned") or order.delivered_on is None:
        return Verdict(order, stated or "unknown", days)
    if order.delivered_on > today:
        return Verdict(order, "not_delivered", days)
    last_day = order.delivered_on + timedelta(days)
    outcome: Outcome = "open" if today < last_day else "last_day" if today == last_day else "closed"
    return Verdict(order, outcome, days, last_day)


def find_policy(documents: KnowledgeSource, asker: Asker, days: int) -> Policy:
    """A company's documents need not be in the asker's language."""
    say, lacked = Sentences(FOLDER, asker.language), dict[str, None]()
    for language in sorted(LANGUAGES, key=lambda each: each != asker.language):
        found = documents.search(Sentences(FOLDER, language)("policy.query"), asker)
        lacked |= dict.fromkeys(found.notes)
        if passages := [hit for hit in found.hits if _ABOUT_RETURNS.search(f"{hit.where} {hit.quote}")]:
            passage = next(filter(_days_in, passages), passages[0])
            differs = (stated := _days_in(passage)) and days not in stated
            return Policy(passage, (say("policy.differs", days=days),) if differs else ())
    return Policy(None, (say("policy.none", days=days), *lacked))


def _days_in(passage: Citation) -> set[int]:
    return {value_of(number) for number in _DAYS.findall(passage.quote.lower())}
