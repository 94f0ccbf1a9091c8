report_ready: Here is the report, straight from the CRM. Nothing has been sent.
title: "{kind}: {whose}, {days}"
days: "{first} to {last}"
kinds: {daily: Daily report, weekly: Weekly report, monthly: Monthly report, quarterly: Quarterly report, other: Report}
subjects:
  you: "{name}"
  person: "{name}"
  your_team: "{name}'s team"
  led: "{name}'s team"
  team: team {name}
  part: part of team {name}
  visible: part of {name}'s team
  organisation: the whole company
comma: ", "
space: " "
none: None recorded.
no_risk: None, by the signals that could be checked.
nobody: No owner
known_since: History reaches back only to {since}, so changes before then are not known.
no_export: Not known until the next export.
first_items: Only the first {count} are listed.
left_out: "Left out, since the CRM has no data for them here: {what}."

# Of each `lead`, the first sentence whose values are all known is used.
sections:
  pipeline:
    heading: Pipeline
    what: the pipeline
    lead: "The open pipeline went from {opening} to **{closing}**: {added} new, {revenue} won and {lost_amount} lost."
    roughly: >-
      The open pipeline went from about {opening} to about **{closing}**: {added} new, {revenue} won and
      {lost_amount} lost.
    resized: "Changes of amount: {resized}."
    slipped: "Pushed to a later date: {slipped}."
    unchanged: The open pipeline is unchanged at **{closing}**.
    standing: The open pipeline is about **{closing}**. No deal is recorded as opened, won or lost.
  won:
    heading: Won
    what: deals won
    lead: ["**{total}** from {won:deal/deals}.", "{won:deal/deals}."]
  lost:
    heading: Lost
    what: deals lost
    lead: ["{lost:deal/deals}, worth {total}.", "{lost:deal/deals}."]
  moved:
    heading: Changed stage
    what: changes of stage
    lead: ["{deals:deal/deals} changed stage."]
  calls:
    heading: Calls
    what: calls
    lead:
      - "{held:call or meeting/calls or meetings} with {customers:customer/customers}, including {total_meetings:meeting/meetings}."
      - "{held:call/calls} with {customers:customer/customers}."
  done:
    heading: Tasks done
    what: tasks
    lead: ["{tasks:task/tasks}."]
  overdue:
    heading: Overdue on {today}
    what: tasks
    lead: ["{tasks:task/tasks}."]
  meetings:
    heading: "Next: meetings by {until}"
    what: planned meetings
    lead: ["{meetings:meeting/meetings}."]
  due:
    heading: "Next: due by {until}"
    what: tasks
    lead: ["{tasks:task/tasks}."]
  closing:
    heading: "Next: expected to close by {until}"
    what: expected close dates
    lead: ["{deals:deal/deals}, worth {total}.", "{deals:deal/deals}."]
  risk:
    heading: At risk on {today}
    what: risk
    lead:
      - >-
        {customers:customer/customers} ({high_risk} high), with {total} open, of which {total_estimate} is an
        estimate at list price.
      - "{customers:customer/customers} ({high_risk} high), with {total} open."
      - "{customers:customer/customers} ({high_risk} high)."

letter:
  title: Draft
  call: Call with {customer}, {day}
  call_cut: The call is very long, so only its later part was read.
  ready: Here is the draft. Read it, and send it yourself.
  withheld: >-
    The model wrote that text with our internal records in view, so I am not showing it. Ask again, such as “draft an
    email to Acme about the demo”.

follow_up:
  button: Draft follow-up
  question: Draft a follow-up for {name} {tag}
  which: Which customer is it for?
  not_visible: That customer is not among the records that you can see here.
  ready: Here is a standard follow-up, filled in from the CRM. Add what matters to them, and send it yourself.
  title: Follow-up to {customer}
  no_contact: "[name]"
  product: "{product}"
  topic: your plans
  thanks: Thank you for speaking with us on {day.day} {day:%B}.
  email: |
    Hello {contact},

    {thanks}I would like to hear where things stand with {topic}, and whether there is anything you need from us.

    Would you have time for a short call in the next few days? If the timing has changed, just tell me.

    Best regards,

    {sender}
  summary: "Not in the email. Last call: {text}"
  next_step: "Not in the email. Next step in the CRM: {text}"

# What is understood with no model. agent/intents/templates.py has the syntax.
phrases:
  follow_up: >-
    (draft | write) [me] [a | an | the] ((follow [-] up | followup) [email | e-mail] | email | e-mail) (to | for)
    {customer} [<tag>]
report_kinds: # by the period that each covers when none is named
  today: (daily | end of day | eod) <of_work> (report | update)
  this week: weekly <of_work> (report | update)
  this month: monthly <of_work> (report | update)
  this quarter: quarterly <of_work> (report | update)
  "": report
report_formats:
  docx: <in_format> (word | docx) [file | doc | document | format]
  md: <in_format> (markdown | md) [file | format]
  html: <in_format> html [file | page | format]
report_audiences: {own: own | personal, team: team, company: company}
report_words:
  fillers: >-
    <courtesy> | (send | get) me | help | write [up] | draft | make | create | prepare | generate | give | show | export
    | i need | i want | me | my | our | a | an | the | for | of | it | 's
phrase_parts:
  of_work: "[sales | work]"
  in_format: "[(as | in) [a | an]]"
