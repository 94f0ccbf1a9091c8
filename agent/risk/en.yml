levels: {high: High, medium: Medium, low: Low}
no_customer: Deals with no customer
of_deal: "{deal}: {sentence}"
for_deal: "For {deal}, {step}"
main_deal:
  with_step: "{deal} ({amount}) matters most, and its next step is “{own_step}”. {step}"
  alone: "{deal} ({amount}) matters most. {step}"
and_others:
  one: "{sentence} 1 more deal has the same warning."
  other: "{sentence} {count:,} more deals have the same warning."
amounts:
  stated: "{amount}"
  estimated: "about {amount} at list price"
  partly_estimated: "{amount}, of which {estimated} at list price"
  unknown: amount unknown
clean_up:
  one: "1 deal ({amount}) has been open for over {days} days with no sign of life. Close it or revive it."
  other: "{count:,} deals ({amount}) have been open for over {days} days with no sign of life. Close them or revive them."
undated:
  one: 1 deal has no opening date, so it is left out of a past day.
  other: "{count:,} deals have no opening date, so they are left out of a past day."
causes:
  disabled: "{signal} is switched off in the settings."
  not_in_catalog: "{signal} is off: the catalog lacks {needs} or one of its columns."
  no_rows: "{signal} is off: there is no data in {needs}."
  no_history: "{signal} is off: nothing says what {needs} was on that day."
  stale: "{signal} is off until the data is imported again."
dimensions: {budget: budget, authority: authority, need: need, timeline: timeline, champion: champion}

signals:
  gone_quiet:
    name: Gone quiet
    reason: "no call for {days} days, since {last_on}."
    no_activity: "no activity for {days} days, since {last_on}."
    next_step: Call them today and ask what has changed.
    at_the_meeting: "Confirm the meeting planned for {planned_on}, and ask there what has changed."
  close_date_passed:
    name: Close date passed
    reason: "it was due to close on {due_on} and is still open."
    next_step: Agree a new close date with the customer, or close the deal.
  close_date_pushed:
    name: Close date pushed
    reason:
      one: "the close date was pushed from {from_on} to {to_on}."
      other: "the close date was pushed {count} times, from {from_on} to {to_on}."
    next_step: Ask what is holding up the decision, and agree the steps to signing.
  amount_cut:
    name: Amount cut
    reason: "the amount fell from {from_amount} to {to_amount}, last changed on {changed_on}."
    next_step: Find out whether the budget or the scope shrank, and why.
  stuck_in_stage:
    name: Stuck in stage
    reason: "in {stage} for {days} days, since {since_on}; the limit is {limit}."
    at_least: "in {stage} for at least {days} days, since its history began on {since_on}; the limit is {limit}."
    next_step: "Agree with the customer what it takes to move on from {stage}."
  open_too_long:
    name: Open too long
    reason: "open for {days} days, since {since_on}; the limit is {limit}."
    learned: "open for {days} days, since {since_on}; nine in ten wins took {limit} days or less."
    next_step: Ask for a decision date, and close the deal if there is none.
  no_next_step:
    name: No next step
    reason: no next step is recorded, and no task is open.
    next_step: Agree a next step with a date, and record it.
  overdue_tasks:
    name: Overdue tasks
    reason:
      one: "“{title}” was due on {due_on}."
      other: "{count} tasks are overdue; the oldest, “{title}”, was due on {due_on}."
    next_step: "Finish “{title}”, or give it a new date."
  one_contact:
    name: One contact only
    reason:
      one: "the only call was with {contact}."
      other: "all {count} calls were with {contact}."
    next_step: "Ask {contact} to introduce a colleague."
  no_decision_maker:
    name: No decision maker
    reason:
      one: the only call was not with a decision maker.
      other: "none of the {count} calls was with a decision maker."
    next_step: Book a call with whoever signs.
  competitor_mentioned:
    name: Competitor mentioned
    reason: "{competitor} came up on {mentioned_on}."
    next_step: "Ask how they rate us against {competitor}, and answer the gap."
  falling_evaluations:
    name: Falling call evaluations
    reason: "the last two calls earned {to_percent}% of full marks, down from {from_percent}%."
    next_step: Go through the last call with a manager before the next one.
  weak_dimensions:
    name: Weak deal dimensions
    reason:
      one: "{dimension} scored {score} of 5 on {assessed_on}."
      other: "{count} dimensions are weak; {dimension} scored {score} of 5 on {assessed_on}."
    next_step: "Make {dimension} the subject of the next call."
  orders_dropping:
    name: Orders dropping off
    reason: "orders came to {recent_amount} in the last {days} days, against a usual {usual_amount}; the last was on {last_on}."
    next_step: Ask why they are ordering less, and whether someone else supplies them.
