"""The chance that a deal is won within so many days, given how long it has been open."""

from agent.risk.norms import Norms
from agent.risk.settings import RiskSettings


class Chances:
    """The Aalen-Johansen estimate: deals that are still open count for as long as they have been watched.

    Won over won plus lost would leave out the deals that never close, and promise too much.
    """

    def __init__(self, norms: Norms, settings: RiskSettings) -> None:
        won, lost, still_open = norms.ages["won"], norms.ages["lost"], norms.ages["open"]
        closed = won.total() + lost.total()
        self.learned_from = closed if closed >= settings.enough_history else 0
        self._otherwise = settings.win_rate
        self._by_age: list[tuple[float, float]] = []  # the shares still open, and won so far

        watched, open_share, won_share = closed + still_open.total(), 1.0, 0.0
        while watched:
            age = len(self._by_age)
            won_share += open_share * won[age] / watched
            open_share *= 1 - (won[age] + lost[age]) / watched
            watched -= won[age] + lost[age] + still_open[age]
            self._by_age.append((open_share, won_share))

    def of_winning(self, age: int, within_days: int) -> float:
        if not self.learned_from:
            return self._otherwise if within_days else 0
        oldest = len(self._by_age) - 1
        open_share, won_by_now = self._by_age[min(max(age, 0), oldest)]
        _, won_by_then = self._by_age[min(max(age, 0) + within_days, oldest)]
        return (won_by_then - won_by_now) / open_share if open_share else 0
