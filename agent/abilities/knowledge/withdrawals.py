"""A document that is removed, replaced or limited takes with it whatever was drawn from it."""

from dataclasses import dataclass

from agent.abilities.knowledge.library import Library
from agent.abilities.knowledge.spaces import may_read
from agent.conversation.ability import Ability
from agent.conversation.events import Asker
from agent.conversation.threads import DOCUMENTS, RecordIds


@dataclass(frozen=True)
class Withdrawals(Ability):
    library: Library

    def withholds(self, read: RecordIds, asker: Asker) -> bool:
        limits = self.library.limits()
        return not all(
            any(
                may_read(asker, limits.get((copy.org, copy.space), ()))
                for copy in self.library.documents(digest=digest)
            )
            for digest in read.get(DOCUMENTS, ())
        )
