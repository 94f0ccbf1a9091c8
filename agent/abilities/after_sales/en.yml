"off": This is off, since the CRM's catalog has no {lacking}. An admin can map it in crm.yml.
no_customer: I can't find a customer or a contact called “{name}” among those that you can see.
order: Order {order}
found: Here is order **{order}**.
found_with_status: "Order **{order}**: {status}."
statuses: {}
facts: {product: Product, quantity: Quantity, amount: Amount, status: Status, ordered_on: Ordered, delivered_on: Delivered}

which: Which order do you mean?
which_of_many: Which order do you mean? If it is none of these, give its number.
no_such_place: The list has no such order. Give its number.
no_such_order: I can't find order “{order}” among those that you can see.
no_orders: I can't find an order of {customer} among those that you can see.
no_order_yet: Which order? Give its number or the customer, as in “can order 1042 be returned?”
by_id:
  return: Can order “{order}” be returned?
  look_up: Look up order “{order}”
ask_again:
  return: Can {customer}'s order be returned?
  look_up: Look up {customer}'s order

verdict:
  open:
    one: "**Yes, until tomorrow.** Order {order} was delivered on {delivered_on}, and its {days}-day return window ends on {last_day}."
    other: "**Yes, for {count} more days.** Order {order} was delivered on {delivered_on}, and its {days}-day return window ends on {last_day}."
  last_day: "**Yes, but today is the last day.** Order {order} was delivered on {delivered_on}, and the return window is {days} days."
  closed: "**No.** Order {order} was delivered on {delivered_on}, and its {days}-day return window ended on {last_day}."
  not_delivered: "**Not yet.** Order {order} has not been delivered. Its {days}-day return window opens on delivery."
  cancelled: "**No.** Order {order} was cancelled, so there is nothing to return."
  returned: "**No.** Order {order} has already been returned."
  unknown: "**I can't tell.** The CRM has no delivery date for order {order}, and the {days}-day return window runs from that day."

policy:
  query: return policy
  says: "I checked only the status and the dates. The policy says: “{passage}” [1]"
  none: I found no return policy among the documents. The {days}-day window is the setting SALESCOACH_RETURN_DAYS.
  differs: The policy names a different number of days. I used {days}, from the setting SALESCOACH_RETURN_DAYS, so check before you tell the customer.

# What is understood with no model. agent/intents/templates.py has the syntax.
phrases:
  return:
    - can (<this> | <place>) <be_returned>
    - can <they> [still] (return | refund) (<this> | <place>)
    - can <they> [still] send <this> back
    - (is | are) (<this> | <place>) <returnable>
    - can [order] <id> <be_returned>
    - can <they> [still] (return | refund) [order] <id>
    - is [order] <id> <returnable>
    - can <theirs> <latest> order <be_returned>
    - can {customer} [still] return (their | his | her | its) <latest> order
  look_up:
    - "[<show>] order <id>"
    - <track> <theirs> <latest> order
    - <show> the <latest> order (for | from | of) {customer}
phrase_parts:
  # An id has a digit in it, unless it is in the quotes that a choice puts around it.
  id: "[number | no [.] | id] ([# | :] “ {id} ” | <code>)"
  code: '/[#:]? ?“?(?P<id>(?=[a-z0-9_:./-]*\d)[a-z0-9][a-z0-9_:./-]*)”?/'
  latest: "[{latest: last | latest | most recent}]"
  this: it | (this | that) [one | order | item] | the order | these | those | them
  place: "{place: the (first | second | third | fourth | fifth | sixth | seventh | eighth | last | <nth>) | number <number>} [one | order]"
  nth: /\d+(st|nd|rd|th)/
  number: /\d+/
  theirs: "{customer: their} | {customer} ('s | ')"
  they: i | we | they | he | she | the (customer | client)
  be_returned: "[still] be (returned | refunded | sent back)"
  returnable: >-
    [still] (returnable | refundable | eligible for [a] (return | refund)
    | (in | within) (the | its) return (window | period))
  track: look up | pull up | where (is | 's) | what (is | 's) the status of
  show: <track> | show [me] | find | check | open | status of
