commands:
  stop: (stop | cancel) [it | that]
  thanks: (thanks | thank you | thx) [a lot]
  help: "[help | hi | hello | hey | good morning | what can (you do | i ask)]"
  ok: ok | okay | got it
  new_topic: new (topic | chat | conversation) | start over | reset
  whoami: who am i | whoami | who ami | whoam i | what can i see
  unbind: unbind [(this | the) (channel | group | chat)]
  bind: bind [this | the] [channel | group | chat] [to] [<team>]
phrase_parts:
  team: (my | our) team | [the] [team] {team} ['s] [team]

help: |
  Ask me about your deals, customers and calls, in English or Chinese. I answer from the CRM and your company's documents, with only what you may see. I can also prepare you for a meeting, write your weekly report and draw a chart.

  Say **new topic** to start afresh, **stop** to interrupt me, or **who am I** to check what you can see. For a morning list of customers at risk, say **brief me at 8:30 on weekdays**. Say **console** for a link to the web console.
help_for_managers: In a channel, **bind this channel to my team** lets me answer about your team there, and **brief this channel at 8:30** sends its briefing.
try_asking: Try asking
thanks: Any time.
new_topic: Starting afresh. What would you like to know?
new_topic_in_thread: A thread is one conversation. Send me a new message outside it to start afresh.
nothing_to_stop: I'm not working on anything for you here.
whoami: You are **{name}**, {role}. Here you can ask about {scope}.
roles: {rep: a rep, manager: a manager, admin: an admin}

unknown_person: >-
  I don't know who you are in the CRM yet, so I can't show you anything. Ask {admins} to link you.
  They will need your account id: `{platform}:{account}`
unconfirmed_email: >-
  Slack marks your email address as unconfirmed, so I can't use it to tell who you are. Confirm it in your
  Slack account settings, or ask {admins} to link you. They will need your account id: `{platform}:{account}`
an_admin: whoever runs Salescoach at your company
or: " or "
deactivated: Your access to Salescoach has been turned off. If that is a mistake, ask {admins}.
outsider: I only answer people who work at the company.
unreadable: I can only read text. Please type your question.
too_many: That is more than {limit} questions in a minute, so I skipped this one. Ask it again in a moment.
too_long: That message is over {limit:,} characters, which is more than I can take. Please shorten it.
failed: Sorry, something went wrong on my side and I couldn't answer that. Please ask again.
crm_down: I can't reach the CRM right now, so I have no answer rather than a wrong one. Try again in a few minutes.
moved: I've answered you privately.
withdrawn: Who may read this changed while I was answering, so the answer is not shown here.
no_such_team: This channel is bound to {team}, and there is no longer a team of that name. A manager or an admin can bind it again.
cannot_dm: That answer is for you alone, but I couldn't message you directly. Please open a DM with me and ask there.
outside_team: This channel is for {team}, and you have no records in that team. Ask me in a DM instead.
you_asked: "You asked elsewhere: {question}"
shared_by: "{name} asked, and shared the answer: {question}"

bind:
  done: >-
    This channel is now bound to **{team}**. When the team's members and managers ask me here, I answer in
    the thread about the team's customers, deals and calls, as far as the asker may see them. Everyone in
    this channel can read those answers, and so can anyone who joins later. Say **unbind** to undo this.
  not_a_channel: Mention me in the team's channel to bind it. A DM needs no binding.
  not_internal: This channel has guests or another company in it, or I can't tell who is in it, so it can't be bound.
  not_allowed: Only that team's manager or an admin can do that. A manager must have everyone in the team below them.
  which_team: "Which team? Say **bind this channel to** and one of: {teams}."
  taken: This channel is bound to {team}. Its manager or an admin must unbind it first.
  undone: This channel is no longer bound to {team}. Answers already posted here stay visible.
  not_bound: This channel is not bound to a team.

buttons: {stop: Stop, show_sql: Show SQL, share: Share to the channel, why: Why, snooze: Snooze}
click:
  not_yours: That button is for the person who asked.
  out_of_scope: That answer draws on records outside what you may see.
  gone: I no longer have that answer. Please ask again.
  shared: Shared.
  cannot_share: I can't share that. The channel now has guests or another company in it, or I can't post there.
  sql: "Rows returned: {count}. Each table held only the records in scope."

scope:
  own: "{name}'s own records"
  team: the records of {name}'s team
  bound: the records of team {team}
  everything: the whole company's records
footer:
  source: "Source: CRM ({tables})"
  scope: "Scope: {scope}"
  made_up: Made-up demo data
  imported: Data as of {day}
more_rows: The first {shown} of {count:,} rows. The file has them all.
cut_rows: The first {shown} rows. The file has the first {count:,}; narrow the question to get the rest.
more_columns: The first {shown} of {count} columns.
in_full: The file has the table in full.
file_name: results

space: " "
comma: ", "
chat:
  opening: You are {name}. Type a question, /1 or /2 to press a button, and Ctrl-D to leave.
  prompt: "you › "
  first_line: help
demo:
  opening: "{company} is a made-up company. Its people, customers and calls are all invented."
  as_rep: "{name}, a rep, asks:"
  as_manager: "{name}, their manager, asks:"
  briefing: "And each morning, the team's channel gets:"
  others: "To see more, run `salescoach chat --as \"{manager}\"` (a manager) or `--as \"{admin}\"` (an admin)."
  beside_real_data: Your own data is untouched, and other commands use it. Set SALESCOACH_ORG=demo to use the demo's.
  rep_questions:
    - My pipeline by stage
    - What closes this month?
    - How much did I win this quarter?
    - And last quarter?
    - What discount can I offer?
    - Prepare me for my meeting with {customer}
    - Task completion rate of the last three calls on {opportunity}
  manager_questions:
    - Rank my team this year
