"""Why something cannot be proposed, in words that suit a person and the model alike."""

from agent.core.errors import InputRefused
from agent.text.language import Language, sentences_beside

sentences = sentences_beside(__file__)

_MOST_LISTED = 40
_LONGEST = 80


class Unfit(InputRefused):
    def __init__(self, why: str, **facts: str | int | list[str]) -> None:
        self.why, self._facts, self._record = why, facts, ""
        super().__init__(self.told("en"))

    def about(self, record: str) -> "Unfit":
        """With the name of the one among many that it is of."""
        self._record = record
        self.args = (self.told("en"),)
        return self

    def told(self, language: Language) -> str:
        """Plain text."""
        say = sentences(language)

        def shown(fact: str | int | list[str]) -> str:
            if isinstance(fact, list):
                more = ["…"] if fact[_MOST_LISTED:] else []
                return str(say.entry("comma").join([*map(shown, fact[:_MOST_LISTED]), *more]))
            return f"{fact[:_LONGEST]}…" if isinstance(fact, str) and fact[_LONGEST:] else str(fact)

        reason = say(f"unfit.{self.why}", **{name: shown(fact) for name, fact in self._facts.items()})
        return say("about", name=shown(self._record), reason=reason) if self._record else reason
