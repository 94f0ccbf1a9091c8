"""Feishu's rate limits, as shares of the budget."""

from dataclasses import dataclass

from adapters.chat.rates import Rate

# Feishu counts a call when it arrives, and we when it leaves. The extra half second covers the gap.
_SECOND = 1.5
_MINUTE = 61.0


@dataclass(frozen=True)
class Rates:
    app_id: str
    daily_edits: int

    @property
    def edits(self) -> Rate:
        """Our own limit, which spares a plan's monthly calls. Edits leave the last call of any rate."""
        return Rate(f"feishu:{self.app_id}:edits", self.daily_edits + 1, 86_400)

    def minute(self, call: str) -> Rate:
        return Rate(f"feishu:{self.app_id}:{call}:minute", 1000, _MINUTE)

    def endpoint(self, call: str) -> tuple[Rate, Rate]:
        return Rate(f"feishu:{self.app_id}:{call}:second", 50, _SECOND), self.minute(call)

    def chat(self, chat: str) -> Rate:
        return Rate(f"feishu:{self.app_id}:chat:{chat}", 5, _SECOND)

    def message(self, message: str) -> Rate:
        return Rate(f"feishu:{self.app_id}:message:{message}", 5, _SECOND)

    def card(self, card: str) -> Rate:
        """Feishu's tenth call is left for ending the stream."""
        return Rate(f"feishu:{self.app_id}:card:{card}", 9, _SECOND)
