edited:
  void: The change proposed before you edited your message is withdrawn.
  applied: You had approved the change from before your edit, and it stands.
not_in_crm: "Changed in chat, and not yet in the company's CRM: {names}."
left_out:
  line: "{what}: {why}"
  unsaved: "Not saved: {line}"
  why:
    unsupported: that cannot be set from chat.
    invalid: a value is missing, or is not one that it takes.
    not_found: I found no such record among those that you can see.
    computed: the CRM works that out by itself.
    not_owner: only its owner, and those above them, can change it.
    no_person: I found no such person in your team.
    not_theirs: that person cannot see the record.
    future: a call that is still to come cannot be logged.
    time: it needs a time that has not passed.
    stage: it needs a stage that fits.
    limit: a card holds {limit} changes. Ask for it again.
    dropped: I did not put it on a card.
  labels:  # any other is shown as it is named
    log_call: Log a call
    add_note: Add a note
    change_deal: Change deal
    set_field: Set a field
    add_deal: New deal
    add_task: New task
    remind: Reminder
    complete: Complete task
    add_lead: New lead
    add_contact: New contact
    change_contact: Change contact
    text: ""
    field: ""
    deal_ids: deals
    close_on: close date
    due_on: due
    person: for
    owner_id: owner
