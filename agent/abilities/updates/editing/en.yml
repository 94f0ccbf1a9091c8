# Each field's label, and then what else people call it.
fields:
  opportunities:
    stage: [Stage, deal stage, sales stage, phase]
    status: [Status]
    amount: [Amount, value, deal value, size, deal size, deal amount]
    expected_close_on: [Close date, close, close on, closing date, expected close, expected close date, closed on, date]
    next_step: [Next step, next steps]
    probability: [Probability, win probability]
    loss_reason: [Reason lost, loss reason, lost reason, reason]
    name: [Name, deal name]
  customers:
    name: [Name, customer name, account name, company name]
    industry: [Industry]
    region: [Region]
    employees: [Employees, headcount, number of employees]
  contacts:
    name: [Name]
    title: [Title, job title]
    email: [Email, email address]
    phone: [Phone, phone number, mobile]
    is_decision_maker: [Decision maker]
  conversations:
    summary: [Text]
# The first of each is the one that is shown.
nothing: [(empty), empty, blank, nothing, none]
"true": ["Yes", "y", "true", "1", "on", checked]
"false": ["No", "n", "false", "0", "off", unchecked]
comma: ", "

days:
  weekday: "[on] [{this: this} | {next: next}] <weekday> [{next_week: [of] next week}]"
  end:
    - "[the] end of [the] ({month: month} | {quarter: quarter} | {year: year})"
    - "({month: month} | {quarter: quarter} | {year: year}) [-] end | {month: eom} | {quarter: eoq} | {year: eoy}"
    - "[the] (end | last day) of {period}"
  from_today: in <length> | <length> from (now | today)
  shift: "[by] <length> [later]"
phrase_parts:
  length: >-
    ({count: <number>} | a | another) ({day: day | days} | {week: week | weeks} | {month: month | months}
    | {quarter: quarter | quarters})
  weekday: >-
    {mon: monday | mon} | {tue: tuesday | tue | tues} | {wed: wednesday | wed} | {thu: thursday | thu | thurs}
    | {fri: friday | fri} | {sat: saturday} | {sun: sunday}

about: "{name}: {reason}"
unfit:
  lacking: "This CRM has no {columns}."
  no_table: The company's CRM takes no such record from here.
  not_taken: "The company's CRM does not take that value of {field} from here."
  no_field: "There is no field “{typed}” that I can change. I can change: {fields}."
  computed: "{field} is worked out by the CRM, or is read-only there, so it cannot be set."
  needed: "{field} cannot be empty."
  no_stage: "“{typed}” is no stage that I know. The stages are: {stages}."
  which_stage: "Which stage is “{typed}”: {stages}?"
  status: "A deal can be marked won or lost. To open it again, give its stage: {stages}."
  no_choice: "{field} cannot be “{typed}”. It takes: {choices}."
  no_flag: "{field} is yes or no, and “{typed}” is neither."
  no_number: "{field} is a number, and I cannot read “{typed}” as one. Write it as 50000 or 50k."
  two_numbers: "Is “{typed}” {whole}, or a number with decimals? Write it with no separator, or with two decimals."
  currency: "Amounts here are in {currency}, and “{typed}” is not. Give it in {currency}."
  range: "{field} must be from {low} to {high}."
  not_whole: "{field} is a whole number, and “{typed}” is not."
  no_day: "{field} is a date, and I cannot read “{typed}” as one. Write it as March 15, or with its year first."
  two_days: "Is “{typed}” {first} or {second}? Write it as one of these."
  which_day: "Which day is “{typed}”? Give one, such as {last}."
  nothing_to_shift: It has no date to count from. Give the day itself.
  closed_ahead: "A deal that is won or lost cannot close on {day}, which is still to come. To open it again, give its stage."
  no_note: "What should the note say? Write it after a colon, as in “add a note to Acme: they want a pilot”."
  too_long: "{field} takes {limit} characters at most."
  no_email: "“{typed}” is no email address."
  not_found: I found no such record among those that you can see.
  not_owner: "Only the owner of {name}, and those above them, can change it."
  too_many: "That is {count} deals, and one card holds {limit}. Name fewer, such as one person's or one stage's."
  unchanged: The CRM has these values already, so there is nothing to change.
  read_only: This CRM is read-only here, until an admin sets SALESCOACH_UPDATES_WEBHOOK_URL.
  gone: That card is too old to edit from. Ask for the record again.
  not_asker: Only the person who asked for a change can edit it.
  decided: That change has been decided, so it cannot be edited. Ask for the record, and press Edit there.
  too_many_to_edit: "A card of over {limit} records cannot be edited in a form. Cancel it, and ask for it as you want it."
