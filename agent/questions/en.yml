# What saved questions share. Each question's own sentences are in packaged/, and the grammar's in grammar/.
subjects:
  you: {who: you, whose: your, has: have}
  your_team: {who: your team, whose: your team's, has: has}
  organisation: {who: the organisation, whose: the organisation's, has: has}
  person: {who: "{name}", whose: "{name}'s", has: has}
  led: {who: "{name}'s team", whose: "{name}'s team's", has: has}
  team: {who: "the {name} team", whose: "the {name} team's", has: has}
  part: {who: "the part of the {name} team that you can see", whose: their, has: has}
  visible: {who: the people you can see here, whose: this group's, has: have}
only_own: You can see only your own records, so this is not the team's. {answer}
only_part: You can see only some people's records here. {answer}

about:
  stage: " in {name}"
  product: " on {name}"
  opportunity: " for {name}"
  customer: " with {name}"
  region: " in the {name} region"
  comma: ""
  all: "{parts}"
  order: "{about}{when}{where}"
  order_if_due: "{about}{when}{where}"
periods:
  year: {name: "{start.year}", in: " in {period}"}
  quarter: {name: "Q{quarter} {start.year}", in: " in {period}"}
  month: {name: "{month} {start.year}", in: " in {period}"}
  day: {name: "{start}", in: " on {period}"}
  range: {name: "{start} to {last}", in: " from {period}"}
  fiscal year: {name: "FY{fy}", in: " in {period}"}
  fiscal quarter: {name: "Q{quarter} FY{fy}", in: " in {period}"}
  with_days: "{name} ({days})"
  due: " expected to close{when}"
  all_time: " over all time"
months: [January, February, March, April, May, June, July, August, September, October, November, December]

found: "{title}, for {who}{about}:"
nothing: I found nothing for {who}{about}.
missing: The CRM has no {what} in the records that you can see, so I can't tell.
data:
  opportunities: deals
  opportunities.expected_close_on: expected close dates
  opportunities.opened_on: opening dates
  opportunities.next_step: next steps
  opportunities.loss_reason: loss reasons
  opportunities.product: products on deals
  opportunities.probability: probabilities
  customers.industry: industries
  customers.region: regions
  contacts.is_decision_maker: decision makers marked
  conversations: calls
  planned_meetings: planned meetings
  messages: emails
  task_evaluations: task evaluations of calls
  skill_evaluations: skill scores
  competitor_mentions: competitor mentions
  deal_dimensions: deal scores
"off": "“{title}” is switched off, because this CRM lacks what it needs. {reason}."
empty_scope: You can't see any records here. Ask me in a direct message.

not_found: I can't find “{name}” among the customers, deals and people that you can see.
guessed: I took “{typed}” to mean {name}.
guessed_contact: I took “{typed}” to mean {contact}, a contact at {name}.
last_activity: "The CRM's last activity is on **{last_activity_on}**, on the deal {deal}. I have no call or meeting for that day."
which: Which “{name}” do you mean?
which_of_many: Which “{name}” do you mean? If it is none of these, type more of the name.
fiscal: These are fiscal quarters. The year starts in {month}, and is named for the one that it ends in.
which_period: Your fiscal year starts in {month}, so that period can be read in more than one way. Which do you mean?
other_readings: If you meant something else, pick it below.
tied: "Level at the top: {names}."
no_such_place: The list has no such entry. Pick one that is on it.
spelled:
  question: "{title}: {parts}"
  comma: ", "
  top: "{title}, top {count}"
  latest: "{title}, latest {count}"
  named_team: team {name}
  own: personally
  team: team
  company: company-wide

unanswered:
  unread: The part that I don't understand is “{words}”.

space: " "
list_comma: ", "
risk:
  unknown: I can't tell who is at risk. No risk signal can be checked on the records that you can see.
  stale: The data is {days} days old, so signs of silence were not checked and risks may be missing.
  not_checked: "Not checked: {signals}."
  not_theirs: "**{name}** is not among the customers of {who}."
  not_visible: That one is not among the customers that you can see.
  verdicts:
    high: "**{name}** is at **high** risk. {stake}"
    medium: "**{name}** is at **medium** risk. {stake}"
    low: "**{name}** looks **healthy**: its risk is low, with only a minor warning. {stake}"
    healthy: "**{name}** looks **healthy**: none of the signals checked gave a warning. {stake}"
    only_dead: "**{name}** has no live deal to be at risk, only dead ones."
    unsure: "I can't tell whether **{name}** is healthy. {stake}"
  stake:
    priced: "Open with {owners}: {amount}."
    unpriced: "Open with {owners}, amount unknown."
    none: It has no live deal.
  no_owner: no owner
  proved: "{finding} Records: {records}"
  more_records: "and {count:,} earlier"
  more_deals: {one: 1 more deal has the same warning., other: "{count:,} more deals have the same warning."}
  next: "**Next:** {step}"
  level_unknown: Unknown
  level_dead: Only dead deals
  no_customer: Some deals with no customer are at risk.
  dead: Long-dead deals are left out. Ask for “dead deals” to see them.

worked_out: Worked out from the queries that follow.
old_data: The data is {days} days old, so nothing since then is counted.
dead:
  found: "{who} {has} dead deals to clean up."
  none: "{who} {has} no deal that has been open for over {days} days with no sign of life."
movement:
  lead: "{whose} open pipeline went from {opening} at the end of {start} to **{closing}** on {end}."
  roughly: "{whose} open pipeline went from about {opening} at the end of {start} to about **{closing}** on {end}."
  lines:
    added: "New: {added}"
    revenue: "Won: {revenue}"
    lost_amount: "Lost: {lost_amount}"
    resized: "Resized: {resized}"
    slipped: "Slipped to a later date, still open: {slipped}"
  none: "{who} had no open deals between {start} and {end}."
  history_since: >-
    History reaches back only to {since}. Before then, deals count at the earliest amount known,
    and I can't tell what was resized or slipped.
  no_export: These days are after the last export or between two, so other changes made in your CRM on them may be missing.
  no_history: >-
    The CRM has no history of these deals, so they count at today's amounts,
    and I can't tell what was resized or slipped.
  estimated: "{estimated} of the last total is an estimate at list price, for deals with no amount."
slips:
  found: "{who} moved **{deals:open deal/open deals}**, worth **{slipped}**, to a later close date{when}."
  none: "I have no record that {who} moved an open deal to a later close date{when}."
quota:
  is: "{whose} quota for {period} is **{quota}**."
  short: "{revenue} is won so far: **{attainment}**, with **{gap}** to go."
  missed: "{revenue} was won: **{attainment}**, which is {gap} short."
  reached: "It is reached, with {revenue} won: **{attainment}**."
  not_begun: That period has not begun.
  none: The CRM has no quota for {who}{when}.
  none_own: "{who} {has} no personal quota{when}."
  other_days: No quota is set for exactly the period that you asked about, so this is the nearest that has one.
  spread: A quota that was set for a longer period is spread evenly over its days.
  others_won: Wins by people with no quota are left out.
  not_the_sum: Where a team has its own quota, that counts in place of its members'. The reps' quotas add up to {total}.
  assumed:
    team: I took {name}'s quota to be the whole team's. The data does not say.
    own: I took {name}'s quota to be personal, on top of the team's. The data does not say.
forecast:
  reached: "**The quota is already reached.** Attainment for {who} is **{attainment}** of the {quota} quota for the quarter ending {ends_on}."
  on_course: "The forecast for {who} is **{forecast}**, which is **on course**: {forecast_attainment} of the {quota} quota for the quarter ending {ends_on}."
  short: "The forecast for {who} is **{forecast}**, which **falls short**: {forecast_attainment} of the {quota} quota for the quarter ending {ends_on}."
  no_quota: >-
    The forecast is **{forecast}**, but **the CRM has no quota for {who}** in the quarter ending {ends_on}.
    Import quotas to see attainment, gap and coverage.
  so_far: "Attainment is {attainment}, with a gap of {gap}. Open deals cover the gap {coverage} times."
  some_without_quota: "Figures against quota leave out {without_quota:person/people} with no quota."
  made_of: >-
    The forecast is **{forecast}**: {revenue} won, {from_open} expected from {in_play} of open deals,
    and {from_new} from deals not yet opened.
  estimated: "{estimated} of those open deals is an estimate at list price."
  unpriced: "Not counted, for lack of an amount or a list price: {unpriced:deal/deals}."
  later: "Not counted, as due after the quarter: {later}."
  dead: "Not counted, as dead: {dead}."
  learned: "The chances of winning are learned from {closed:closed deal/closed deals}."
  assumed: "Too few deals have closed to learn from, so a win rate of {win_rate} is assumed."
  tables: {teams: By team, reps: By rep, pipeline: Open deals by rep}

# What is understood with no model. agent/intents/templates.py has the syntax.
picks:
  pick: "[<lead> | {opens: open} | {shows: <show>} | i mean | i meant | pick | take | choose | (what | how) about]* <place>"
  why:
    - "[<lead> | but | tell me | explain]* why [is | 's] <place> [{risk: <at_risk>}]"
    - <place> why
before_parsing:
  acknowledged: <loose_openings>, [<courtesy>]* {text} # "great, my deals", but not "great deals"
  why: why is [{name}] <tag> at risk
phrase_parts:
  lead: <courtesy> | and | now | so
  show: show [me] | view | tell me [more] about | more on | details (of | on)
  place: >-
    ([the] {place: <ordinal> | last} | [{marked: number | no | <hash> | option | row}] {number: <number>})
    [<not_after_tens> one | row | option | {customer: customer | account | client | company} | {opportunity: deal | opportunity}
    | {person: rep | person}]
  not_after_tens: /(?<!ty )/
  hash: "#"
  at_risk: (at [high | medium] | high | medium) risk | risky | flagged
