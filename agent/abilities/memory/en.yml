kinds: {preference: preference, conclusion: note, summary: conversation}
source: Memory
remembered: "I'll remember: {text}"
remembered_here: "I'll remember, for this room and your DMs: {text}"
undo: Say "forget that" to undo it.
told: 'Remembered: "{text}". Say "forget that" to undo it.'
too_long: That is too long to remember, so I haven't. Say it in {limit} characters or fewer.
full: I already remember {limit} things for you, so I haven't added this. Ask "what do you remember?" and have me forget some.
listed: "Here is what I remember:"
item: "{number}. {text} ({kind}, {day})"
outside_item: "- {text} (Memory System)"
how_to_forget: Say "forget 1", "forget" and some of its words, or "forget everything".
more: '{count} more are not shown. Ask "what do you remember about" a name to find one.'
only_here: Only what you told me in this room counts here. Ask in a DM for the rest.
nothing: I don't remember anything yet. Say "remember that" and what you want me to keep.
nothing_about: I don't remember anything about that.
which: "Which should I forget?"
no_such_number: There is no such number. Ask "what do you remember?" for the list.
forgotten: "Forgotten: {text}"
forgotten_conversations:
  one: I've forgotten the conversation about that.
  other: I've forgotten {count} conversations about that.
forgotten_everything: I've forgotten everything that I kept about you.
still_in_thread: A conversation in which it came up still has it, until you start a new one.
kept_outside: What the Memory System holds can only be removed there. Ask an admin.
lacked:
  memories: The Memory System could not be read, so this lacks the preferences and memories kept there.
  documents: The Memory System could not be read, so this lacks the documents kept there.
