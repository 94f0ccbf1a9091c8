commands:
  subscribe_daily:
    - brief <whom> [<for_team>] <when>
    - brief <room> [<for_team>]
    - subscribe [<whom>] [to] [<daily>] [<for_team>] [<when>]
    - send <whom> <daily> [<for_team>] <when>
  subscribe_weekly:
    - subscribe [<whom>] [to] <weekly> [<for_team>] [<when>]
    - send <whom> <weekly> [<for_team>] <when>
  pause: pause [<which>]
  resume: (resume | unpause) [<which>]
  unsubscribe:
    - unsubscribe [me | this channel | this group] [from] [<which>]
    - (stop | cancel | end | turn off) <which>
  list_subscriptions:
    - "[(list | show) [me]] [my | our | the | all] subscriptions"
    - list [my | our | the | all] briefings
phrase_parts:
  team: (my | our) team | [the] [team] {team} ['s] [team]
  for_team: (for | about) <team>
  room: "{room: this (channel | group | chat) | the channel | us}"
  whom: "{me: me} | <room>"
  when: <a_time_follows> {when}
  a_time_follows: /(?=(at|every|each|daily|weekdays|on (week|work|business|mon|tue|wed|thu|fri|sat|sun)\w*|in (english|chinese))\b|\d)/
  daily: "[a | the | my | our] [daily | morning | risk]* (briefing | briefings)"
  weekly: "[a | the | my | our] weekly [pipeline] (summary | briefing)"
  which: >-
    [the | my | our | this | all] ({weekly: weekly [pipeline] (summary | briefing)}
    | {daily: (daily | morning) briefing} | briefing | briefings | subscription | subscriptions)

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

all_snoozed: Apart from what is snoozed, no customer is at risk.
undo: Undo
bring_back: Bring back {customer}
brought_back: "{name} brought **{customer}** back. It is in the next briefing, if it is still at risk."
unknown: not known
history_since: >-
  History reaches back only to {day}. Last week's total takes the earliest amounts known, and what was
  resized or slipped before then is missing.
no_history: >-
  There is no history of changes yet. Last week's total takes today's amounts, and what was resized or
  slipped is not known.
