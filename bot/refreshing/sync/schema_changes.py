"""What differs between two states of a CRM's schema: for the admin, and for what must be read again."""

from collections.abc import Iterator

from adapters.crms.connector import CrmObject
from bot.refreshing.sync.connection import Connection, Mapped
from bot.refreshing.sync.messages import say
from bot.refreshing.sync.recognition import is_detail


def described(before: Connection, after: Connection) -> Iterator[str]:
    known = {of.key for of in before.schema.objects}
    for of in (each for each in after.schema.objects if each.key not in known):
        yield say(
            "changed.read" if of.key in after.mapped else "changed.unread", name=of.label, crm=after.crm
        )
    now = {of.key: of for of, _ in after.objects()}
    for of, _ in before.objects():
        if of.key in now:
            yield from _of_fields(of, now[of.key])
        else:
            yield say("changed.object_gone", name=of.label)


def _of_fields(before: CrmObject, after: CrmObject) -> Iterator[str]:
    old, new = ({it.key: it for it in of.fields if not is_detail(of, it)} for of in (before, after))
    for key, field in (old | new).items():
        about = {"name": after.label, "label": field.label}
        if key not in old or key not in new:
            yield say("changed.added" if key in new else "changed.removed", **about)
            continue
        if old[key].label != field.label:
            yield say("changed.renamed", **about, old=old[key].label)
        if old[key].type != field.type:
            yield say("changed.retyped", **about, old=old[key].type, new=field.type)


def to_read_whole(before: Connection, after: Connection) -> set[str]:
    """The keys of the objects whose rows would now read otherwise, though they have not changed."""
    earlier = {of.key: (of, mapped) for of, mapped in before.objects()}
    outcomes = [{(each.name, each.outcome) for each in it.schema.stages} for it in (before, after)]
    return {
        of.key
        for of, mapped in after.objects()
        if of.key not in earlier
        or _differs(*earlier[of.key], of, mapped)
        or (mapped.kind == "opportunities" and not outcomes[0] <= outcomes[1])
    }


def _differs(old: CrmObject, was: Mapped, new: CrmObject, mapped: Mapped) -> bool:
    fields = {each.key: each for each in old.fields}
    return (was.means, was.scales) != (mapped.means, mapped.scales) or any(
        each.key not in fields
        or fields[each.key].type != each.type
        or {*fields[each.key].choices} - {*each.choices}
        for each in new.fields
    )
