# Regular expressions that a whole message must match.
commands:
  stop: (please )?(stop|cancel)( it| that)?(,? please)?
  help: "|help|hi|hello|hey|good morning|what can (you do|i ask)"
  thanks: (ok,? |great,? )?(thanks|thank you|thx)( a lot)?
  ok: ok|okay|got it
  new_topic: new (topic|chat|conversation)|start over|reset
  console: (open )?(the )?(web )?console|(sign|log)( me)? ?in
  whoami: who ?am ?i|what can i see
  unbind: unbind( (this|the) (channel|group|chat))?
  bind: bind( (this|the))?( (channel|group|chat))?( to)?( (my|our) team|( the)?( team)? (?P<team>.+?)(['’]s)?( team)?)?
  subscribe_daily:
    - (please )?brief ((?P<me>me)|$room)$team (?P<when>$when)
    - (please )?brief $room$team
    - (please )?subscribe( (?P<me>me)| $room)?( to)?( $daily)?$team( (?P<when>$when))?
    - (please )?send ((?P<me>me)|$room) $daily$team (?P<when>$when)
  subscribe_weekly:
    - (please )?subscribe( (?P<me>me)| $room)?( to)? $weekly$team( (?P<when>$when))?
    - (please )?send ((?P<me>me)|$room) $weekly$team (?P<when>$when)
  pause: pause( $which)?
  resume: (resume|unpause)( $which)?
  unsubscribe:
    - unsubscribe( me| this channel| this group)?( from)?( $which)?
    - (stop|cancel|end|turn off) $which
  list_subscriptions: ((list|show)( me)? )?(my |our |the |all )?subscriptions|list (my |our |the |all )?briefings
command_parts:
  room: (?P<room>this channel|this group|this chat|the channel|us)
  team: ( (for|about) (my team|our team|(the )?(team )?(?P<team>.+?)(['’]s)?( team)?))?
  when: ((at|every|each|daily|weekdays|on (week|work|business|mon|tue|wed|thu|fri|sat|sun)\w*|in (english|chinese))\b|\d).*
  daily: (a |the |my |our )?(daily |morning |risk )*briefings?
  weekly: (a |the |my |our )?weekly (pipeline )?(summary|briefing)
  which: (the |my |our |this |all )?((?P<weekly>weekly (pipeline )?(summary|briefing))|(?P<daily>(daily|morning) briefing)|briefings?|subscriptions?)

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
calendar:
  day: "{weekday} {day} {month}"
  weekdays: [Mon, Tue, Wed, Thu, Fri, Sat, Sun]
  months: [Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec]

briefing:
  title: {daily: "{subject} · at risk · {day}", weekly: "{subject} · the week's pipeline · {day}"}
  yours: Your customers
  at_risk:
    one: 1 customer is at risk. Their open deals come to {amount}.
    other: "{count} customers are at risk. Their open deals come to {amount}."
  at_risk_unpriced: {one: 1 customer is at risk., other: "{count} customers are at risk."}
  since: "Since {since}:"
  new: "**New:** {names}"
  worse: "**Worse:** {names}"
  back: "**Back from snooze:** {names}"
  recovered: "**Recovered:** {names}"
  closed: "**Deal closed or dead:** {names}"
  tag: {new: new, worse: worse, back: back from snooze}
  deal: Deal
  level: "{level} risk"
  open: "{amount}"
  next: "**Next:** {step}"
  and_more: "{names} and {count} more"
  more: And {count} more. Ask "which customers are at risk?" for the whole list.
  snoozed: {one: 1 customer at risk is snoozed., other: "{count} customers at risk are snoozed."}
  unchanged: Nothing new since {since}. {at_risk}
  calm: No customer is at risk.
  nothing_checked: I couldn't check for risk, because the CRM has none of the data that the signals need.
  stale: The data is old, so signs of silence are not being checked.
  unassigned: "Deals with no customer are at risk too. {reason}"
  clean_up: "Clean-up: {line}"
  not_checked: "Not checked, for lack of data: {signals}."
  show_list: Show the list
  list_question: Which customers are at risk?
  not_yours: That is for the people who own this customer's deals, and their manager.
  snooze_done: "{name} snoozed **{customer}** until {day}. It comes back sooner if its level rises."

weekly:
  lead: |
    The open pipeline went from {opening} on {since} to **{closing}**.
    - New: {new}
    - Won: {won}
    - Lost: {lost}
    - Resized: {resized}
    - Slipped to a later date, still open: {slipped}
  rep: Rep
  nobody: No owner
  columns: {opening: Last week, new: New, won: Won, lost: Lost, resized: Resized, closing: Now, slipped: Slipped}
  estimated: "{amount} of this week's total is list prices, for deals with no amount."

subscriptions:
  kinds: {daily: morning briefing, weekly: weekly summary}
  languages: {en: English, zh: Chinese}
  days:
    working: on working days ({country} holidays)
    weekdays: Monday to Friday
    all: every day
    some: "on {days}"
  summary: "**{subject}**: {which} at {at} ({zone}), {days}, in {language}."
  next: The next is on {day}.
  paused: It is paused. Say **resume briefing** to carry on.
  calendar_unknown: China's days off and make-up days for {year} are not known to this version, so only the statutory holidays are skipped.
  last_failed: The last one did not go out. {why}
  how_to_change: You can say **pause briefing**, **unsubscribe**, **list subscriptions**, or **subscribe to the weekly summary**.
  removed: The {which} here has ended.
  none: There is no subscription here. Say **brief me at 8:30 on weekdays**, or in a channel **brief this channel at 8:30**.
  not_here: Briefings are delivered in Slack and Feishu. Here, ask **which customers are at risk?**
  not_a_channel: Mention me in that channel to subscribe it. For this DM, say **brief me at 8:30**.
  unknown:
    time: "{text} is not a time of day. Write it like **8:30** or **5pm**. Nothing was changed."
    zone: I don't know the time zone {text}. Write it like **{hint}**. Nothing was changed.
    words: I didn't understand "{text}". Say it like **at 8:30 on weekdays Europe/Berlin in English**. Nothing was changed.
    weekday: A weekly summary needs one day, such as **on Monday**. Nothing was changed.

trouble:
  lead: "**{subject}**: I couldn't send the {which}. {why} I keep trying, and won't tell you again until one has got through."
  no_team: There is no longer a team of that name. Subscribe the channel again for the team as it is now called.
  missed: I was down or could not reach the platform all morning, so the last one may not have arrived.
  crm_down: The CRM could not be read, so I can't say who is at risk.
  not_allowed: Its subscriber no longer has access to those records. The team's manager or an admin can subscribe again.
  unbound: The channel is no longer bound to that team. Subscribe it again, or unsubscribe there.
  not_internal: The channel now has guests or another company in it. Remove them, or subscribe another channel.
  cannot_post: I can't see or post in that chat. It may be archived, or I may have been removed from it.
  failed: Something went wrong on my side. Whoever runs Salescoach can see what in its log.
  stale: The CRM data is {days} days old, so I have stopped warning about customers who have gone quiet and other signs of silence. Import a fresh export to turn them back on.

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
