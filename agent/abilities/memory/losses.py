"""A record that passes to someone else, or a transcript that is removed, takes its threads with it."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass

from agent.abilities.memory.subjects import TRANSCRIPTS, held, named_in, transcribed, words_of
from agent.conversation.ability import Ability, Asked
from agent.conversation.events import Answer, Asker
from agent.conversation.threads import DOCUMENTS, RecordIds
from agent.core.errors import CrmUnavailable, InputRefused
from agent.core.scope import Scope
from agent.crm.reader import Crm

log = logging.getLogger(__name__)

_UNKNOWN = "unknown"  # in place of a table
_READS_WHAT_WAS_SAID = re.compile(r"\b(transcripts|call_findings|quote|summary)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Losses(Ability):
    crm: Crm

    def finish(self, asked: Asked, answer: Answer) -> Answer:
        try:
            asked.thread.has_drawn_on(self._behind(asked, answer))
        except (CrmUnavailable, InputRefused) as error:  # the answer matters more than the thread
            log.warning("The records of a turn could not be noted, so its thread ends: %s", error)
            asked.thread.has_drawn_on({_UNKNOWN: [asked.question.id]})
        return answer

    def withholds(self, read: RecordIds, asker: Asker) -> bool:
        return _UNKNOWN in read or any(
            self._is_lost(table, ids, asker) for table, ids in read.items() if table != DOCUMENTS
        )

    def _behind(self, asked: Asked, answer: Answer) -> RecordIds:
        question, asker = asked.question, asked.asker
        has_heard = any(each.kind == "call" for each in answer.citations) or any(
            _READS_WHAT_WAS_SAID.search(each.sql) for each in question.ran
        )
        if asker.scope.owners is None and not has_heard:  # no owner is outside their Scope
            return {}
        words = (words_of(question.text, answer, rows=None), *(step.output for step in question.steps))
        named = named_in("\n".join(words), self.crm, asker)
        heard = transcribed(named.get("customers", ()), self.crm, asker) if has_heard else []
        return {**(named if asker.scope.owners is not None else {}), TRANSCRIPTS: heard}

    def _is_lost(self, table: str, ids: Sequence[str], asker: Asker) -> bool:
        """A record that is merely gone, as after an Undo, was theirs to the end."""
        missing = set(ids) - held(table, self.crm, asker.scope, asker.today, ids)
        if not missing or table == TRANSCRIPTS:
            return bool(missing)
        return bool(held(table, self.crm, Scope.whole(asker.scope.org), asker.today, sorted(missing)))
