"""An account's records as HubSpot keeps them: strings by property, their past, and an index that lags."""

import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from tests.standins.hubspot import definitions as defined

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def ms(at):
    return (at - EPOCH) // timedelta(milliseconds=1)


@lru_cache(4096)
def iso(milliseconds):
    at = EPOCH + timedelta(milliseconds=milliseconds)
    return at.isoformat(timespec="milliseconds").replace("+00:00", "Z").replace(".000Z", "Z")


class Record:
    """`versions` are a stamp, the share of the lag that it waits, and the values: None once it is gone."""

    __slots__ = ("archived_at", "created", "id", "links", "merged_into", "versions")

    def __init__(self, record_id, created, values, share=0.0):
        self.id, self.created, self.versions = record_id, created, [(created, share, values)]
        self.archived_at = self.merged_into = None
        self.links = {}  # ids by object, the primary one first

    @property
    def is_live(self):
        return self.versions[-1][2] is not None

    @property
    def last(self):
        return self.versions[-1] if self.is_live else self.versions[-2]

    @property
    def values(self):
        return self.values_of(self.last)

    def values_of(self, version):
        return version[2](self.id) if callable(version[2]) else version[2]

    def indexed(self, now, lag):
        for version in reversed(self.versions):
            if not lag or version[0] + lag * version[1] <= now:
                return version if version[2] is not None else None
        return None

    def history(self, name):
        past, last = [], None
        for version in self.versions:
            if version[2] is not None and (value := self.values_of(version).get(name)) != last:
                past.append({"value": value or "", "timestamp": iso(version[0]), "sourceType": "CRM_UI"})
                last = value
        return past[::-1]


class Portal:
    def __init__(self, clock):
        self.id, self.clock = 1, clock
        self.zone, self.currency, self.rates = "UTC", "USD", {}
        self.properties = {of: defined.own_properties(of) for of in defined.TYPE_IDS}
        self.pipelines = {
            "deals": [defined.deal_pipeline("Sales Pipeline", 0, defined.STAGES)],
            "leads": [defined.lead_pipeline()],
        }
        self.objects = {of: {} for of in defined.TYPE_IDS}  # each in the order of its ids
        self.owners = {}
        self._last_ids = defaultdict(lambda: 100)  # so that ids of different objects are equal
        self._random = random.Random(0)

    def now(self):
        return ms(self.clock())

    def new_id(self, of):
        self._last_ids[of] += 1
        return str(self._last_ids[of])

    def find(self, of, record_id):
        """An id that was merged away leads to its survivor."""
        record = self.objects[of].get(record_id)
        while record and record.merged_into:
            record = self.objects[of][record.merged_into]
        return record if record and record.is_live else None

    def stage(self, of, stage_id):
        stages = ((each, stage) for each in self.pipelines[of] for stage in each["stages"])
        return next((pair for pair in stages if pair[1]["id"] == stage_id), (None, None))

    def draft(self, of, values, source):
        """A record that is not stored yet."""
        now = self.now()
        values = {defined.created_property(of): iso(now), "hs_object_source": source, **values}
        created = ms(datetime.fromisoformat(values[defined.created_property(of)]))
        record = Record(None, now, self.worked_out(of, values), self._share())
        record.created = created
        return record

    def store(self, of, record):
        record.id = self.new_id(of)
        self.objects[of][record.id] = record
        return record

    def change(self, of, record, values):
        self._append(record, self.worked_out(of, {**record.values, **values}))

    def archive(self, record):
        self._append(record, None)
        record.archived_at = self.now()

    def merge(self, of, loser, winner, keeps_id):
        values = {**loser.values, **winner.values}
        survivor = winner if keeps_id else self.store(of, self.draft(of, values, "MERGE"))
        retired = [each for each in (loser, winner) if each is not survivor]
        earlier = [each.values.get("hs_merged_object_ids") for each in (loser, winner)]
        ids = ";".join(filter(None, [*earlier, loser.id, winner.id]))
        self.change(of, survivor, {**values, "hs_merged_object_ids": ids})
        survivor.links = {**loser.links, **winner.links}
        for each in retired:
            self._append(each, None)
            each.merged_into = survivor.id
        return survivor

    def linked(self, record, to):
        return list(dict.fromkeys(each.id for id in record.links.get(to, ()) if (each := self.find(to, id))))

    def worked_out(self, of, values):
        values = {name: value for name, value in values.items() if value not in (None, "")}
        if of == "deals":
            pipeline, stage = self.stage(of, values.get("dealstage"))
            if stage:
                values |= {
                    "pipeline": pipeline["id"],
                    "hs_deal_stage_probability": stage["metadata"]["probability"],
                }
            values.pop("amount_in_home_currency", None)
            if "amount" in values:
                rate = self.rates.get(values.get("deal_currency_code"), 1)
                values["amount_in_home_currency"] = f"{float(values['amount']) * rate:.2f}"
        if values.get("hs_task_status") == "COMPLETED":
            values.setdefault("hs_task_completion_date", iso(self.now()))
        else:
            values.pop("hs_task_completion_date", None)
        if "email" in values:
            values["email"] = values["email"].lower()
        return values

    def _append(self, record, values):
        """Records may share a stamp, but two versions of one never do."""
        record.versions.append((max(self.now(), record.versions[-1][0] + 1), self._share(), values))

    def _share(self):
        return self._random.uniform(0.5, 0.99)
