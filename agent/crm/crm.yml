# The catalog of the built-in CRM. docs/operate/own-database.md explains the format.
organisation_column: org

terms:
  pipeline: opportunities with status 'open'
  won, revenue, 业绩, 成交: SUM(amount) of opportunities with status 'won', dated by closed_on
  win rate: won divided by won plus lost, by count, dated by closed_on; open deals are left out
  sales cycle: days from opened_on to closed_on of won opportunities
  followed up, 跟进: had a row in conversations
  task completion rate: the share of a call's task_evaluations that are completed

rules:
  - An open deal may have no amount. Never read that as zero. If you use products.list_price in its place, call the figure an estimate.
  - An opportunity may have no customer. LEFT JOIN customers, or totals will lose it.
  - A B2B customer is a company, and buys through opportunities. A B2C customer is a person, and mostly buys through orders.
  - An order may fulfil a won opportunity. So never sum the two.
  - A quota that covers 'team' is measured against what its owner and everyone below them win. Never add it to their quotas.

tables:
  people:
    description: Reps, managers and admins
    filter: retired_on IS NULL
    visible: {owner: id}
    joins: {manager_id: people.id}
    columns:
      id:
      name:
      email:
      role: {values: [rep, manager, admin]}
      team:
      manager_id:
      region:

  customers:
    description: Companies and consumers we sell to
    filter: retired_on IS NULL
    visible: {owner: owner_id, children: [opportunities.customer_id]}
    joins: {owner_id: people.id}
    columns:
      id:
      name:
      short_name: what people call them
      kind: {values: [b2b, b2c]}
      industry:
      owner_id: may be empty, or a colleague
      region:
      employees: {type: integer}
      buying_intent: {values: [high, medium, low], description: graded when a lead was added from chat}

  contacts:
    description: People who work at a customer
    filter: retired_on IS NULL
    visible: {parent: customer_id}
    joins: {customer_id: customers.id}
    columns:
      id:
      customer_id:
      name:
      title:
      email:
      phone:
      is_decision_maker: {type: boolean}

  products:
    description: What we sell
    filter: retired_on IS NULL
    visible: {shared: true}
    columns:
      id:
      name:
      series:
      list_price: {type: number}

  opportunities:
    description: Deals
    filter: retired_on IS NULL
    visible: {owner: owner_id}
    joins: {customer_id: customers.id, owner_id: people.id, product: products.name}
    columns:
      id:
      name:
      customer_id:
      owner_id:
      product:
      stage: the company's own word for it
      status: {values: [open, won, lost]}
      amount: {type: number}
      opened_on: {type: date}
      expected_close_on: {type: date}
      closed_on: {type: date, description: when it was won or lost}
      next_step:
      loss_reason:
      probability: {type: number, description: "0 to 100, as the company's CRM has it; not our forecast"}
      last_activity_on: {type: date, description: "latest contact of any kind; may be after every conversation. Not a call"}

  opportunity_changes:
    description: The history of a deal
    visible: {parent: opportunity_id}
    joins: {opportunity_id: opportunities.id}
    columns:
      id:
      opportunity_id:
      changed_on: {type: date, description: "from an export, that export's day: Monday's has last week's changes"}
      field: {values: [stage, amount, expected_close_on, next_step]}
      old_value:
      new_value:

  deal_dimensions:
    description: How well a deal is qualified; a dimension can be assessed more than once
    visible: {parent: opportunity_id}
    joins: {opportunity_id: opportunities.id}
    columns:
      id:
      opportunity_id:
      dimension: {values: [budget, authority, need, timeline, champion]}
      score: {type: integer, description: 1 (weak) to 5}
      assessed_on: {type: date}
      evidence:

  tasks:
    description: To-dos
    filter: retired_on IS NULL
    visible: {parent: opportunity_id, owner: owner_id}
    joins: {opportunity_id: opportunities.id, customer_id: customers.id, owner_id: people.id}
    columns:
      id:
      opportunity_id:
      customer_id:
      owner_id:
      title:
      created_on: {type: date}
      due_on: {type: date}
      done_on: {type: date, description: empty until it is done}

  conversations:
    description: Calls, meetings and visits that took place. Not emails, and nothing that is only planned
    filter: >-
      retired_on IS NULL AND COALESCE(channel, '') NOT IN ('email', 'text', 'note')
      AND (NOT COALESCE(is_planned OR CAST(started_at AS DATE) > :today, FALSE) OR file_digest IS NOT NULL)
    visible: {owner: owner_id}
    joins: &activity
      customer_id: customers.id
      opportunity_id: opportunities.id
      owner_id: people.id
      contact_id: contacts.id
    columns:
      id:
      customer_id:
      opportunity_id:
      owner_id:
      contact_id:
      started_at: {type: timestamp, description: local time}
      channel: {values: [phone, video, visit, meeting]}
      duration_minutes: {type: integer}
      summary:

  planned_meetings:
    description: Calls and meetings that are booked. Never count one as held, even once its day has passed
    source: conversations
    filter: >-
      retired_on IS NULL AND COALESCE(channel, '') NOT IN ('email', 'text', 'note')
      AND (is_planned OR CAST(started_at AS DATE) > :today) AND file_digest IS NULL
    visible: {owner: owner_id}
    joins: *activity
    columns:
      id:
      customer_id:
      opportunity_id:
      owner_id:
      contact_id:
      starts_at: {type: timestamp, source: started_at, description: local time; midnight if only the day is known}
      summary:

  messages:
    description: Emails, text messages and notes that were logged. They are not calls
    source: conversations
    filter: retired_on IS NULL AND channel IN ('email', 'text', 'note') AND NOT COALESCE(is_planned, FALSE)
    visible: {owner: owner_id}
    joins: *activity
    columns:
      id:
      customer_id:
      opportunity_id:
      owner_id:
      contact_id:
      written_at: {type: timestamp, source: started_at, description: local time}
      channel: {values: [email, text, note]}
      summary:

  transcripts:
    description: What was said on a call, a row for each time someone spoke
    visible: {parent: conversation_id}
    joins: {conversation_id: conversations.id}
    columns:
      id:
      conversation_id:
      position: {type: integer}
      offset_seconds: {type: integer}
      speaker:
      side: {values: [rep, customer]}
      text:

  task_evaluations:
    description: What the rep was meant to get done on a call, and whether they did
    visible: {parent: conversation_id}
    joins: {conversation_id: conversations.id}
    columns:
      id:
      conversation_id:
      task:
      completed: {type: boolean}
      quote:

  skill_evaluations:
    description: How well the rep sold on a call
    visible: {parent: conversation_id}
    joins: {conversation_id: conversations.id}
    columns:
      id:
      conversation_id:
      skill:
      score: {type: integer, description: 1 (weak) to 5}
      comment:
      quote:

  competitor_mentions:
    description: A competitor came up on a call
    visible: {parent: conversation_id}
    joins: {conversation_id: conversations.id}
    columns:
      id:
      conversation_id:
      competitor:
      topic:
      quote:

  call_findings:
    description: What a call showed, such as the customer's needs and objections
    visible: {parent: conversation_id}
    joins: {conversation_id: conversations.id}
    columns:
      id:
      conversation_id:
      kind: {values: [summary, need, objection, dimension]}
      finding:
      resolved: {type: boolean, description: of an objection}
      quote:

  orders:
    description: What customers ordered
    filter: retired_on IS NULL
    visible: {owner: owner_id}
    joins:
      customer_id: customers.id
      opportunity_id: opportunities.id
      owner_id: people.id
      product: products.name
    columns:
      id:
      customer_id:
      opportunity_id:
      owner_id:
      product:
      quantity: {type: integer}
      amount: {type: number}
      status: {values: [placed, shipped, delivered, returned, cancelled]}
      ordered_on: {type: date}
      delivered_on: {type: date}

  quotas:
    description: What a person, or a manager's whole team, is meant to win in a period
    filter: retired_on IS NULL
    visible: {owner: owner_id}
    joins: {owner_id: people.id}
    columns:
      id:
      owner_id:
      starts_on: {type: date}
      ends_on: {type: date, description: the last day}
      amount: {type: number}
      covers: {values: [own, team], description: "if empty, own for a rep and not known for a manager"}
