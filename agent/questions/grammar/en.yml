# What an answer says, by the figures that it has. The first sentence whose values are all there is said.
# Beside `answer`, a measure's own sentence names the leading group.
said:
  open:
    answer:
      - >-
        {who} {has} **{open_deals:open deal/open deals}**{about}, worth **{total}**, plus an estimated
        {total_estimate} at list price for those with no amount.
      - "{who} {has} **{open_deals:open deal/open deals}**{about}, worth **{total}**."
      - >-
        {who} {has} **{open_deals:open deal/open deals}**{about}. The CRM gives no amount; the estimate
        at list price is **{total_estimate}**.
      - "{who} {has} **{open_deals:open deal/open deals}**{about}, with no amount recorded."
    notes: [unpriced]
  closing:
    answer:
      - "{who} {has} **{deals:open deal/open deals}**{which} expected to close{when}{where}, worth **{total}**."
      - "{who} {has} **{deals:open deal/open deals}**{which} expected to close{when}{where}."
      - "{who} {has} **{deals:open deal/open deals}**{which} with an expected close date{where}."
    nothing: "{who} {has} no open deals expected to close{about}."
    notes: [no_amount]
  opened:
    answer:
      - "{who} opened **{deals:deal/deals}**{about}, worth {total} at today's amounts, counting any since closed."
      - "{who} opened **{deals:deal/deals}**{about}."
    nothing: "{who} opened no deals{about}."
  won:
    answer: ["{who} won **{total}**{about}, from {won:deal/deals}.", "{who} won **{won:deal/deals}**{about}."]
    total: "**$leader** leads with **{revenue}** of the {total} that {who} won{about}."
    top total: "{whose} top {group}{about} is **$leader**, with **{revenue}** of the {total} won."
    count: "**$leader** leads with **{deals}** of the {won:deal/deals} that {who} won{about}."
    nothing: "{who} won no deals{about}."
    notes: [no_amount]
  lost:
    answer: ["{who} lost **{lost:deal/deals}**{about}, worth {total}.", "{who} lost **{lost:deal/deals}**{about}."]
    reasons count: "{who} lost {lost:deal/deals}{about}. The commonest reason is **{loss_reason}** ({deals})."
    nothing: "{who} lost no deals{about}."
    notes: [no_amount]
  closed:
    answer:
      - "{who} closed {closed:deal/deals}{about}: **{won}** won, for {revenue}, and **{lost}** lost."
      - "{who} closed {closed:deal/deals}{about}: **{won}** won and **{lost}** lost."
    nothing: "{who} closed no deals{about}."
  all:
    answer:
      - "{who} {has} **{counted:deal/deals}**{about}, all open, worth **{only_open}**."
      - "{who} {has} **{counted:deal/deals}**{about}: {open_deals} open, {won} won and {lost} lost."
  open_or_won:
    answer: ["{who} {has} **{counted:$deal/$deals}**{about}: {open_deals} open and {won} won."]
  customers:
    answer: ["{who} {has} **{counted:customer/customers}**{about}."]
  sum:
    answer:
      - "{whose} total {field} is **{total_value}**, across {counted:$deal/$deals}{about}."
      - &unrecorded "{who} {has} {counted:$deal/$deals}{about}, with no {field} recorded."
    notes: [no_value]
  sum of all:
    answer:
      - >-
        {whose} total {field} is **{total_value}**, across {counted:deal/deals}{about}:
        **{won_value}** won, **{open_value}** open and {lost_value} lost.
      - *unrecorded
    notes: [no_value]
  sum of open_or_won:
    answer:
      - >-
        {whose} total {field} is **{total_value}**, across {counted:$deal/$deals}{about}:
        **{won_value}** won and **{open_value}** open.
      - *unrecorded
    notes: [no_value]
  sum of closed:
    answer:
      - >-
        {whose} total {field} is **{total_value}**, across {counted:closed deal/closed deals}{about}:
        **{won_value}** won and {lost_value} lost.
      - *unrecorded
    notes: [no_value]
  average:
    answer: ["{whose} average $deal{about} is **$overall**, across {counted:deal/deals}."]
    nothing: &unpriced "{who} {has} no $deals{about} with an amount."
    notes: [no_value]
  average of field:
    answer: ["{whose} average {field} is **$overall**, across {counted:$deal/$deals}{about}."]
    nothing: &unvalued "{who} {has} no $deals{about} with {field} recorded."
    notes: [no_value]
  win_rate:
    answer: ["{whose} win rate{about} is **{overall_rate}**: {total_won} won of {closed:closed deal/closed deals}."]
    win_rate: "{whose} win rate{about} is {overall_rate}. The $highest is **$leader**, at **{win_rate}** ({won} won, {lost} lost)."
    nothing: "{who} closed no deals{about}, so there is no win rate."
  cycle:
    answer: ["{whose} $deals{about} took **$overall** days on average from opening to close, across {counted:deal/deals}."]
    nothing: "{who} {has} no $deals{about} that have both dates."
  weighted:
    answer: ["Weighted by the CRM's own probabilities, {whose} {total} of open deals{about} comes to **{total_weighted}**."]
    nothing: "{who} {has} no open deals{about} with an amount and a probability."
    notes: [unweighted]
  ranked:
    answer: ["Of {whose} $deals{about}, the $biggest is **{deal}** ({status}), at **{amount}**."]
    nothing: *unpriced
    notes: [no_amount]
  ranked open:
    answer:
      - "{whose} $biggest open deal{about} is **{deal}**, at {amount}."
      - "{whose} $biggest open deal{about} is **{deal}**, at an estimated {estimate} (the list price, as it has no amount)."
      - "{whose} open deals{about} have no amount, so they are in no order of size."
  ranked won:
    answer: ["{whose} $biggest win{about} is **{deal}**, at **{amount}**."]
    nothing: "{who} won no deals{about} that have an amount."
  ranked lost:
    answer: ["{whose} $biggest loss{about} is **{deal}**, at **{amount}**."]
    nothing: "{who} lost no deals{about} that have an amount."
  ranked by field:
    answer: ["Of {whose} $deals{about}, **$leader** has the $highest {field}: **$figure**."]
    nothing: *unvalued
    notes: [no_value]
  latest won:
    answer:
      - "{whose} latest win{about} is **{deal}**, on {closed_on}, at {amount}."
      - "{whose} latest win{about} was on **{closed_on}**."
    nothing: "{who} won no deals{about}."
  latest lost:
    answer: ["{whose} latest loss{about} is **{deal}**, on {closed_on}.", "{whose} latest loss{about} was on **{closed_on}**."]
    nothing: "{who} lost no deals{about}."
  oldest open:
    answer: ["{whose} oldest open deal{about} is **{deal}**, open since {opened_on}."]
    nothing: "{who} {has} no open deals{about} with an opening date."
nothing: "{who} {has} no $deals{about}."
leads:
  total: &leads " **$leader** leads with $figure."
  weighted: *leads
  count: " **$leader** has the most: $figure."
  average: " The $highest is **$leader**, at $figure."
extremes: {top: {biggest: biggest, highest: highest}, bottom: {biggest: smallest, highest: lowest}}
nouns:
  open: [open deal, open deals]
  won: [won deal, won deals]
  lost: [lost deal, lost deals]
  closed: [won or lost deal, won and lost deals]
  open_or_won: [open or won deal, open and won deals]
  all: [deal of any status, deals of any status]
  customers: [customer, customers]

notes:
  no_amount: "No amount is recorded for {no_amount:deal/deals}."
  unpriced: "Left out of the money, for lack of an amount or a list price: {unpriced:deal/deals}."
  unweighted: "Left out, for lack of an amount or a probability: {unweighted:deal/deals}."
  no_value: "Left out of the figure, as no {field} is recorded: {no_value:$deal/$deals}."
  no_group: "The row marked – has no {lacking}: {no_group:$deal/$deals}."
  unlisted: "In the total but not in the list, for lack of a {lacking}: {no_group:deal/deals}."
remarks:
  own: "{field} is the deal's own. For the customer's, say “customer {field}”."
  customers: The {field} is the customer's.
  people: The {field} is the owner's.
  currency: "{field} is in {currency}."
  averaged: The {field} is averaged, since its sum would mean nothing.
  not: Those with no {field} are counted in.
  dates: Open deals are dated by their expected close, and the others by the day that they closed.
  cut: Only the first {count} are listed. You can ask for up to 100.
  only_winners: Only those who won a deal are listed.
  more_fields: "More fields are filled in than fit here: {fields}. Ask for one by its name."
compared:
  up: That is **{change}** more than in {other}.
  down: That is **{change}** less than in {other}.
  points_up: That is **{change}** percentage points higher than in {other}.
  points_down: That is **{change}** percentage points lower than in {other}.
  same: That is the same as in {other}.
  colon: ": "
  unfinished: "{period} is not over, and is compared with the whole of {other}."
  change: Change
  points: Change in points
  spelled: against {period}
no_such_value: "No record that you can see has “{typed}” as its {field}. The values are {values}."
no_values: No record that you can see has a {field}.
which_field: That can be read in more than one way. Which do you mean?

none: (none)
date: date
truth: ["no", "yes"]
fields:
  {opened_on: created date, expected_close_on: expected close date, closed_on: closed date, close_date: close date,
   last_activity_on: last activity, employees: headcount}
whose: {opportunities: "the deal's {field}", customers: "the customer's {field}", people: "the owner's {field}"}
where: " where {tests}"
and: " and "
or: " or "
overdue: " past the expected close date"
dated: {opened: " opened{when}", expected: " expected to close{when}", other: " with {field}{when}"}
tests:
  is: "{field} is {any}"
  not: "{field} is not {any}"
  empty: "{field} is empty"
  filled: "{field} is not empty"
  more: "{field} is over {first}"
  at_least: "{field} is at least {first}"
  less: "{field} is under {first}"
  at_most: "{field} is at most {first}"
  between: "{field} is between {first} and {last}"
  before: "{field} is before {first}"
  after: "{field} is after {first}"
  during: "{field} is {first} to {last}"

titles:
  deals:
    {open: open deals, won: deals won, lost: deals lost, closed: deals closed, open_or_won: open and won deals,
     all: all deals, customers: customers}
  marks: {opened: "{deals} opened", closing: "{deals} closing", overdue: "overdue {deals}"}
  usual:
    {total open: pipeline, total won: revenue, average won: average deal size, cycle won: sales cycle,
     weighted open: weighted pipeline}
  heads:
    list: "{deals}"
    list of field: "{field} of {deals}"
    count: number of {deals}
    total: amount of {deals}
    total of field: total {field} of {deals}
    average: average size of {deals}
    average of field: average {field} of {deals}
    win_rate: win rate
    cycle: sales cycle of {deals}
    weighted: weighted {deals}
    top list: biggest {deals}
    bottom list: smallest {deals}
    top list of field: "top {deals} by {field}"
    bottom list of field: "lowest {deals} by {field}"
    latest list: latest {deals}
    oldest list: oldest {deals}
  by: "{title} by {groups}"
  and_by: " and by "
  orders: {top: ", highest first", bottom: ", lowest first"}
  where: "{title} where {tests}"
  dated: "{title}, dated by {field}"
headings:
  total_value: Total {field}
  won_value: Of which won
  open_value: Of which open
  lost_value: Of which lost
  average: Average {field}
  overall_average: Overall average
  overall_days: Overall days
  counted: Counted
  no_value: With no {field}
  no_group: In no group
  only_open: Open amount
  status: Status
  calendar_year: Calendar year
  closing_month: Expected close
