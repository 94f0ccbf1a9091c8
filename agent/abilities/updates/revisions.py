"""A proposal made again with one of its records changed. The rest is carried over, against today's values."""

from dataclasses import replace

from agent.abilities.updates.drafts import Draft, reminder_id
from agent.conversation.proposal import Change, Key, Proposal, links_in, relinked


def revisable(proposal: Proposal) -> Proposal:
    """Sending its form cancels a proposal, and a crash may have that done again."""
    return replace(proposal, status="waiting") if proposal.status == "cancelled" else proposal


def carry_over(draft: Draft, earlier: Proposal, edited: Change) -> Key:
    """Gives the edited record's key in the draft. If it is a stored one, none of its changes are carried."""
    keys: dict[Key, Key] = {}  # a new record gets a new id, so no two proposals add the same one
    draft.names |= {key: name for key, name in earlier.names.items() if key.startswith("people:")}
    stored = [each for each in earlier.unwritten if each.before is not None and each != edited]
    for kind in dict.fromkeys(each.kind for each in stored):
        changes = [each for each in stored if each.kind == kind]
        for change, record in zip(changes, draft.changeable([each.key for each in changes]), strict=True):
            # A field may have been hidden or removed since.
            draft.change(kind, record, {name: value for name, value in change.new.items() if name in record})
    for change in (each for each in earlier.unwritten if each.before is None):
        values = relinked(change.new, {old: new[1] for old, new in keys.items()})
        keys[change.key] = draft.add(change.kind, values, change.reason)
        for key in links_in(values):
            draft.record(key)  # which names it, and refuses one that is out of Scope
    if earlier.unwritten == earlier.changes:  # else they are set already
        draft.dismissed += earlier.dismissed
        for reminder in (each for each in earlier.reminders if not (each.at and each.at <= draft.now)):
            about = tuple(keys.get(key, key) for key in reminder.about)
            draft.reminders.append(replace(reminder, id=reminder_id(), about=about))
            for key in about:
                draft.record(key)
    draft.doubts += [each for each in earlier.doubts if each.kind == "duplicate"]
    return keys.get(edited.key, edited.key)
