space: " "
"off": This is off, since the CRM's catalog has no {lacking}. An admin can map it in crm.yml.
no_customer: I can't find a customer or a contact called “{name}” among those that you can see.
kinds:
  call: {noun: call, plural: calls, title: "Call on {day}", with: "Call with {customer} on {day}"}
  meeting: {noun: meeting, plural: meetings, title: "Meeting on {day}", with: "Meeting with {customer} on {day}"}
  visit: {noun: visit, plural: visits, title: "Visit on {day}", with: "Visit to {customer} on {day}"}
  mixed: {noun: conversation, plural: conversations}
from_call: From the conversation on {day}.
quoted: "{text} — “{quote}” {mark}"
remark: "“{quote}” — {where} {mark}"
their_words: What they said on {day}

ask_again:
  brief: Prepare me for my meeting with {customer}
  coaching: How did {whose} last call with {customer} go?
  recap: Recap {whose} last call with {customer}
  promised: What was promised on {whose} last call with {customer}?
  said: What did {customer} say about {topic} {when}
  mentioned: Which calls with {customer} mention {topic} {when}

tasks:
  find_problem: Find the main problem
  confirm_budget: Confirm the budget
  identify_decider: Identify who decides
  present_price: Present the price
  agree_timeline: Agree the timeline
  next_step: Agree a next step
skills:
  questioning: Questioning
  listening: Listening
  handling_objections: Handling objections
  explaining_value: Explaining value

brief:
  card: "Customer at a glance: {customer}"
  with_whom: Whom are you meeting? Say “prepare me for my meeting with”, and the customer's name.
  no_calls: There is no call or meeting with them among the records that you can see.
  last_call: "**Last {kind} ({day})** {summary}"
  last_transcript: "**Last {kind} with a transcript ({day})** {summary}"
  not_analysed: The {kind} on {day} has not been analysed, so its needs and objections are not listed. An admin can run salescoach calls analyse.
  planned: Planned
  which_meeting: Which of your planned meetings?
  only_planned: I took it to be with {name}, as you have no planned meeting with anyone else.
  needs: What they need
  objections: Objections still open
  competitors: Competitors that came up
  to_cover: Left undone in earlier conversations
  to_dos: Open tasks
  due: "{title} (due {due_on})"
  contacts: People
  decides: decides
  playbook: From your documents

coaching:
  mine: my
  anyones: the
  someones: "{name}'s"
  colon: ":"
  tasks: "{done} of {count} tasks done."
  skills: Skills average {mean} out of 5.
  talk: Our side spoke {share}% of the words.
  not_analysed: It has not been scored. An admin can run `salescoach calls analyse`.
  no_transcript: It has no transcript, so I can't coach on it. An admin can add one with `salescoach calls import`.
  only_logged: "The latest ({call}) has no transcript, so here is the last one that has."
  went_well: What went well
  to_improve: What to improve
  skill: "{skill}, {score}/5. {comment}"
  done: "Done: {task}"
  missed: "Missed: {task}"
  next_time: "Next time, work on this first: **{focus}**."
  judged: Scores are a judgement of the transcript, so weigh them against the quotes.
  no_own_call: I found no such call of your own. For a colleague's, ask “how did NAME's last call go?”
  no_call: I found no such call among the records that you can see.
  whose: I can't tell whom you mean by “{name}”. Give the full name of someone whose calls you can see.

search:
  with: " with **{customer}**"
  during: " from {start} to {last}"
  found:
    one: "**1 {kind}**{which}{during} touched on “{topic}”."
    other: "**{count} {kinds}**{which}{during} touched on “{topic}”."
  notes: notes of the {kind}
  latest: "Shown: {count} of the latest quotes. Name a customer, or add a word, to narrow the search."
  latest_of_theirs: "Shown: {count} of the latest quotes, theirs before ours. Add a word to narrow the search."
  "on": " on {day}"
  found_by:
    one: "{name} touched on “{topic}” in **1 {kind}**{which}{during}."
    other: "{name} touched on “{topic}” in **{count} {kinds}**{which}{during}."
  not_by_customer: Only our side spoke of it in so many words.
  not_by_rep: Only the customer's side spoke of it in so many words.
  only_others: No line under the name {name} has those words. These do.
  no_transcript: I can't tell, as you can see no transcript of such a call.
  unmatched: I can't tell whether “{topic}” came up in calls{which}{during}. I only match words, in the transcripts and notes that you can see, and it may have been put in other words or another language.

promises:
  found: "**{call}**: these lines of our side sound like promises."
  by_words: Picked by words such as “I will”, from this {kind} alone. There may be others.

# What is understood with no model. agent/intents/templates.py has the syntax.
phrases:
  brief:
    - <prepare> (for | before | ahead of) [<the>] <meeting> <soon> [(with | to | at) <customer> <soon>]
    - <prepare> (for | before) <the> <customer> <meeting> <soon>
    - <prepare> (for | on | about | to (meet | call | visit | see) [with]) <customer> <soon>
    - "(meeting | call | pre-call) (prep | brief) [: | for | on] <customer>"
    - >-
      <what_to_know> before ([i] (meet | meeting | call | calling | visit | visiting | see | seeing) [with]
      | <the> <meeting> with) <customer> <soon>
    - >-
      i ('m | am | have a) (meeting | call | seeing | visiting) [with] <customer> <soon> (, | . | ;)
      (<prepare> | <what_to_know>)
  coaching:
    - how (did | was) <whose> <last_call> [with <customer>] [go]
    - how did <i> do (on | in) (my | the) <last_call> [with <customer>]
    - how did <i> do (on | in) (my | the) call with <customer>
    - how did <i> do (on | in) (my | the) <customer> (call | meeting)
    - how (did | was) <ours> (call | meeting) with <customer> [go]
    - (review | coach me on | [give me | any] (feedback | coaching) on | debrief) <whose> <last_call> [with <customer>]
    - what (could | should | can) <i> (have done better | do better | improve) (on | in | from) my <last_call> [with <customer>]
  recap:
    - <recap> <whose> <last_call> [with <customer>]
    - what (did <customer> say | happened) (on | in) <ours> <last_call>
    - what happened (on | in) <ours> <last_call> with <customer>
    - what happened (on | in) (the | our) <customer> (call | meeting)
    - <recap> <ours> <customer> (call | meeting)
    - what objections did <customer> (raise | have)
  promised:
    - >-
      what (did | have | has) (<i> | we | {person}) (promise | promised | (commit | committed) to) [to | with]
      <customer> [(on | in) (the | my | our) <last_call>]
    - what was promised on <whose> <last_call> with <customer>
  said:
    - what (did | do | have | are) [my | our] (customers | clients | people) (say | said | saying) about <topic>
    - what (did | has | have) <customer> (say | said | tell (me | us)) (about | on <no_call_follows> | regarding) <topic>
    - (did | has | have) <customer> [ever] (<mention> | (say | said) anything about) <topic>
  mentioned:
    - >-
      (which | what | any) [of [my | our]] <calls> [with <customer>]
      (<mention> | mentions | (were | are) about | discuss | discussed) <topic>
    - >-
      (search | find | show | list) [me] [my | our | the | all] <calls> [with <customer>]
      (for | about | mentioning | that (mention | mentioned)) <topic>
    - (who | (did | has) anyone) <mention> <topic>
phrase_parts:
  customer: <not_everyone> {customer}
  not_everyone: /(?!anyone|customers|clients|people)/
  topic: "[\" | “ | 「 | '] {topic} [\" | ” | 」 | ']"
  meeting: "[next | upcoming | first] (meeting | call | visit | demo | [<word>] review)"
  word: /\w+/
  the: my | our | the | a | (<day> | tomorrow) 's
  day: /\w+day/
  soon: >-
    [[,] (today | tomorrow | later | next week | [this | tomorrow] (morning | afternoon)
    | [on | next] (monday | tuesday | wednesday | thursday | friday) | at <time>)]*
  time: /\d\d?(:\d\d)?( ?[ap]m)?/
  prepare: "[help me [to]] ((prep | prepare) [me] | get [me] ready | brief me)"
  what_to_know: what (should i | do i need to) know
  i: "{me: i}"
  ours: "{me: my} | the | our"
  whose: <ours> | {person} 's
  last_call: (last | latest | most recent | previous) [sales] (call | meeting)
  no_call_follows: /(?!\w+ (last|latest|most recent|previous) (sales )?(call|meeting))/
  calls: call | calls | conversation | conversations | meeting | meetings | transcript | transcripts
  recap: summarise | summarize | recap
  mention: mention | mentioned | (talk | talked) about
