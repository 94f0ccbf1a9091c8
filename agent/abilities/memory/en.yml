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
forgotten_conversation: I've forgotten the conversation about that.
forgotten_everything: I've forgotten everything that I kept about you.
still_in_thread: A conversation in which it came up still has it, until you start a new one.
kept_outside: What the Memory System holds can only be removed there. Ask an admin.
lacked:
  memories: The Memory System could not be read, so this lacks the preferences and memories kept there.
  documents: The Memory System could not be read, so this lacks the documents kept there.

# What is understood with no model. agent/intents/templates.py has the syntax.
phrases:
  list:
    - (what (do | can) you remember | what have you remembered) [(about | of) me] [so far]
    - what do you know about me
    - "[(show | list) [me]] (my | your) (memory | memories | preferences)"
  list_about: what do you remember (about | of) {about}
  forget_everything:
    - forget (everything | it all | all) [[that] you (know | remember)] [about me]
    - (clear | erase | delete) [all] (my | your) (memory | memories)
  never_mind: forget it
  forget_last: forget (that | this | that one | the last one | what I [just] (said | told you))
  forget_number: forget [number | no [.] | memory | <hash>] <number>
  forget_words: "forget [: | that | about | what I (said | told you) about] {about}"
  remember:
    - "remember (that | [this] :) {text}"
    - remember [,] <i_or_we_follows> {text}
    - remember [to] <a_rule_follows> {text}
  # Taken as a thing to remember only when there is no model to ask.
  remember_loosely: remember [,] <no_question_follows> {text}
# What the words after "remember" or "forget" may turn out to be.
notes_that_are:
  reminder: (I | we) (must | have to | need to | should) {task} (today | tomorrow | next week | (on | by) <day>)
  # "Can you remember that call?" asks, where "can you remember that I like tables?" tells.
  statement:
    - (I | we | he | she | they | always | never) {rest}
    - <no_clause_follows> (my | our | the | <a_name_follows>) {subject} (is | are | has | have | will | likes | prefers | wants) {rest}
    - <no_clause_follows> <a_name_follows> {subject} <verb> {rest}
phrase_parts:
  hash: "#"
  number: /(?P<about>\d{1,3})/
  day: /(mon|tues|wednes|thurs|fri|satur|sun)day/
  i_or_we_follows: /(?=(I|my|we|our)\b)/
  a_rule_follows: /(?=(always|never) )/
  no_question_follows: /(?!(to|when|what|who|how|where|why|that|this)\b|,)/
  no_clause_follows: /(?!.* (I|we|that|who|which) )/
  a_name_follows: /(?=(?-i:[A-Z]))/
  verb: /(?-i:[a-z]+(s|ed))/
