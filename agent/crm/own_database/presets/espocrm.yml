# A catalog for EspoCRM on MySQL, MariaDB or PostgreSQL. docs/operate/own-database.md explains the format.
#
# EspoCRM's roles and teams are not read: a record belongs to its assigned user. It keeps no
# reporting line, so give each manager their people with `salescoach people set`.
# If you have renamed the closed stages, change them under opportunities.

partial: true
# currency: USD  # EspoCRM's default currency, to which amounts are converted

terms:
  pipeline: opportunities with status 'open'
  won, revenue, 业绩, 成交: SUM(amount) of opportunities with status 'won', dated by closed_on
  win rate: won divided by won plus lost, by count, dated by closed_on; open deals are left out

rules:
  - An opportunity may have no customer. LEFT JOIN customers, or totals will lose it.
  - Times are in UTC.

tables:
  people:
    description: Users of the CRM
    source: user
    filter: NOT deleted AND type IN ('regular', 'admin')
    visible: {owner: id}
    key: [id]
    columns:
      id:
      name: {source: "CONCAT_WS(' ', first_name, last_name)"}
      email:
        description: empty for a user who is not active
        source: >-
          (SELECT MIN(address.name) FROM entity_email_address AS link
          JOIN email_address AS address ON address.id = link.email_address_id AND NOT address.deleted
          WHERE link.entity_id = user.id AND link.entity_type = 'User' AND link.primary AND NOT link.deleted
          AND user.is_active)
      role: {values: [rep, manager, admin], source: "CASE WHEN type = 'admin' THEN 'admin' ELSE 'rep' END"}
      team: {source: "(SELECT team.name FROM team WHERE team.id = user.default_team_id AND NOT team.deleted)"}
      manager_id: {source: "NULLIF(id, id)"} # empty until an admin sets it

  customers:
    description: Accounts
    source: account
    filter: NOT deleted
    visible: {owner: owner_id, children: [opportunities.customer_id]}
    key: [id]
    joins: {owner_id: people.id}
    columns:
      id:
      name:
      kind: {values: [b2b], source: "'b2b'"}
      type: such as Customer or Partner
      industry:
      owner_id: {source: assigned_user_id}
      city: {source: billing_address_city}
      region: {source: billing_address_state}
      country: {source: billing_address_country}
      website:

  contacts:
    description: People who work at a customer
    source: contact
    filter: NOT deleted
    visible: {owner: owner_id, parent: customer_id}
    key: [id]
    joins: {customer_id: customers.id, owner_id: people.id}
    columns:
      id:
      customer_id: {source: account_id}
      owner_id: {source: assigned_user_id}
      name: {source: "CONCAT_WS(' ', first_name, last_name)"}
      title:
        source: >-
          (SELECT MIN(link.role) FROM account_contact AS link
          WHERE link.contact_id = contact.id AND link.account_id = contact.account_id AND NOT link.deleted)
      email:
        source: >-
          (SELECT MIN(address.name) FROM entity_email_address AS link
          JOIN email_address AS address ON address.id = link.email_address_id AND NOT address.deleted
          WHERE link.entity_id = contact.id AND link.entity_type = 'Contact' AND link.primary AND NOT link.deleted)
      phone:
        source: >-
          (SELECT MIN(phone.name) FROM entity_phone_number AS link
          JOIN phone_number AS phone ON phone.id = link.phone_number_id AND NOT phone.deleted
          WHERE link.entity_id = contact.id AND link.entity_type = 'Contact' AND link.primary AND NOT link.deleted)

  opportunities:
    description: Deals
    source: opportunity
    filter: NOT deleted
    visible: {owner: owner_id}
    key: [id]
    joins: {customer_id: customers.id, owner_id: people.id, contact_id: contacts.id}
    columns:
      id:
      name:
      customer_id: {source: account_id}
      contact_id:
      owner_id: {source: assigned_user_id}
      product: {source: "NULLIF(name, name)", description: always empty} # saved questions list it
      stage:
      status:
        values: [open, won, lost]
        source: CASE stage WHEN 'Closed Won' THEN 'won' WHEN 'Closed Lost' THEN 'lost' ELSE 'open' END
      amount:
        type: number
        source: amount * (SELECT currency.rate FROM currency WHERE currency.id = opportunity.amount_currency)
      probability: {type: integer, description: in percent}
      lead_source:
      opened_on: {type: date, source: CAST(created_at AS DATE)}
      expected_close_on: {type: date, source: close_date}
      closed_on:
        type: date
        source: CASE WHEN stage IN ('Closed Won', 'Closed Lost') THEN close_date END

  conversations:
    description: Calls that were held
    source: call
    filter: NOT deleted AND status = 'Held'
    visible: {owner: owner_id}
    key: [id]
    joins: &activity {customer_id: customers.id, opportunity_id: opportunities.id, owner_id: people.id}
    columns:
      id:
      customer_id: {source: account_id}
      opportunity_id: &deal {source: "CASE WHEN parent_type = 'Opportunity' THEN parent_id END"}
      owner_id: {source: assigned_user_id}
      started_at: {type: timestamp, source: date_start}
      direction: {values: [Outbound, Inbound]}
      summary: {source: "COALESCE(description, name)"}

  meetings:
    description: Meetings, planned and held
    source: meeting
    filter: NOT deleted
    visible: {owner: owner_id}
    key: [id]
    joins: *activity
    columns:
      id:
      name:
      customer_id: {source: account_id}
      opportunity_id: *deal
      owner_id: {source: assigned_user_id}
      status: {values: [Planned, Held, Not Held]}
      started_at: {type: timestamp, source: date_start}
      description:

  tasks:
    description: To-dos
    source: task
    filter: NOT deleted AND status <> 'Canceled'
    visible: {owner: owner_id, parent: opportunity_id}
    key: [id]
    joins: *activity
    columns:
      id:
      customer_id: {source: account_id}
      opportunity_id: *deal
      owner_id: {source: assigned_user_id}
      title: {source: name}
      created_on: {type: date, source: CAST(created_at AS DATE)}
      due_on: {type: date, source: "COALESCE(date_end_date, CAST(date_end AS DATE))"}
      done_on:
        type: date
        source: CASE WHEN status = 'Completed' THEN CAST(COALESCE(date_completed, modified_at) AS DATE) END

  leads:
    description: Prospects who are not yet customers, 线索
    source: lead
    filter: NOT deleted
    visible: {owner: owner_id}
    key: [id]
    joins: {owner_id: people.id, opportunity_id: opportunities.id}
    columns:
      id:
      name: {source: "CONCAT_WS(' ', first_name, last_name)"}
      company: {source: account_name}
      owner_id: {source: assigned_user_id}
      status: {values: [New, Assigned, In Process, Converted, Recycled, Dead]}
      source:
      industry:
      opportunity_id: {source: created_opportunity_id, description: the deal that it became}
      created_at: {type: timestamp}
      converted_at: {type: timestamp}
