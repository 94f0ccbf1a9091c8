"""What goes from the copy: what the CRM says it has deleted, and what a whole read no longer lists."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import chain

from agent.crm.importing.removals import Members, follow_merges, retire, stored_ids
from agent.crm.importing.report import UnusualLoss
from agent.crm.importing.retirement import is_unusual
from agent.crm.importing.store import Store
from agent.crm.importing.timeline import stored
from bot.refreshing.sync.connection import Connection
from bot.refreshing.sync.messages import say
from bot.refreshing.sync.pulls import Pull

_DEALS = "SELECT id FROM opportunities WHERE org = :org AND retired_on IS NULL"


class Losses:
    """Made before the rows are loaded, so that new ones cannot make a loss look small."""

    def __init__(
        self,
        store: Store,
        pulls: Sequence[Pull],
        now: datetime,
        *,
        force: bool = False,
        is_first_load: bool = False,
    ) -> None:
        self.store, self.now, self.force, self.is_first_load = store, now, force, is_first_load
        self._pulls = pulls
        self._deals_before = len(store.column(_DEALS)) if is_first_load else 0
        self._gone: dict[str, set[str]] = {}
        self.held: dict[str, tuple[int, int]] = {}  # by object: so many are lacking, of so many
        self.removed: Counter[str] = Counter()
        self.notes: list[str] = []
        for pull in pulls:
            self._gone[pull.of.key] = {*pull.gone, *(self._unlisted(pull) if pull.is_whole else ())}

    def apply(self) -> None:
        store = self.store
        for pull in self._pulls:
            Members(store, pull.of.key).remove(self._gone[pull.of.key])
            Members(store, pull.of.key).add(pull.ids)
        for pull in (each for each in self._pulls if each.mapped.kind != "people"):
            kind, gone = pull.mapped.kind, self._gone[pull.of.key]
            for sibling in pull.siblings:  # to which a record may have moved
                gone = gone - Members(store, sibling).among(gone)
            self.removed[pull.of.key] += self._retire(kind, stored_ids(store, kind, gone).values())
        for kind in {pull.mapped.kind for pull in self._pulls}:
            merges = (pull.gone.items() for pull in self._pulls if pull.mapped.kind == kind)
            follow_merges(store, kind, dict(chain.from_iterable(merges)))
        if self._deals_before:
            self._drop_unknown_deals()

    def drop_unread(self, before: Connection, now: Connection) -> None:
        """The records of the objects that an admin has connected without, which would never change again."""
        for of, mapped in before.objects():
            if of.key not in now.mapped or now.mapped[of.key].kind != mapped.kind:
                members = Members(self.store, of.key)
                ids = stored_ids(self.store, mapped.kind, members.all())
                if mapped.kind != "people":
                    self._retire(mapped.kind, ids.values())
                if of.key not in now.mapped:
                    members.remove(members.all())

    def leavers(self, pull: Pull) -> set[str]:
        """Only a CRM's own list of users says by leaving someone out that they have left."""
        return self._gone[pull.of.key] if pull.of.kind else set()

    def by_kind(self) -> dict[str, int]:
        counts: Counter[str] = Counter()
        for pull in self._pulls:
            counts[pull.mapped.kind] += self.removed[pull.of.key]
        return dict(+counts)

    def _unlisted(self, pull: Pull) -> set[str]:
        members = Members(self.store, pull.of.key).all() - pull.gone.keys()
        lacking = members - pull.ids - pull.overtaken
        if is_unusual(len(lacking), len(members)) and not self.force:
            self.held[pull.of.key] = len(lacking), len(members)
            return set()
        return lacking

    def _drop_unknown_deals(self) -> None:
        """Those that exports brought and the CRM does not have, which would else count for ever."""
        pulls = [pull for pull in self._pulls if pull.mapped.kind == "opportunities"]
        listed = stored_ids(self.store, "opportunities", set().union(*(pull.ids for pull in pulls)))
        unknown = self.store.column(_DEALS).difference(listed.values())
        if is_unusual(len(unknown), self._deals_before) and not self.force:
            raise UnusualLoss(say("unknown_deals", count=len(unknown), before=self._deals_before))
        if unknown:
            self.removed[pulls[0].of.key] += self._retire("opportunities", unknown)
            self.notes.append(say("dropped_deals", count=len(unknown)))

    def _retire(self, kind: str, record_ids: Collection[str]) -> int:
        return retire(self.store, kind, record_ids, self.now.date().isoformat(), stored(self.now))
