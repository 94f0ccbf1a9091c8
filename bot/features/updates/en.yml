buttons: {approve: Approve, cancel: Cancel, undo: Undo}
new:
  customers: "New lead: {name}"
  contacts: "New contact: {name}"
  opportunities: "New deal: {name}"
  conversations: Log a call
  tasks: New task
changed:
  contacts: "Change contact: {name}"
  opportunities: "Change deal: {name}"
  tasks: "Complete task: {name}"
reminder: Reminder
dismissed: Cancel reminder
empty: (empty)
labels:
  customer_id: Customer
  opportunity_id: Deal
  owner_id: Owner
  summary: Summary
  started_at: When
  channel: Channel
  duration_minutes: Minutes
  name: Name
  stage: Stage
  status: Status
  amount: Amount
  opened_on: Opened
  expected_close_on: Expected close
  closed_on: Closed
  next_step: Next step
  loss_reason: Reason lost
  title: Title
  due_on: Due
  created_on: Created
  done_on: Done
  kind: Type
  industry: Industry
  region: Region
  buying_intent: Buying intent
  reason: Because
  email: Email
  phone: Phone
  is_decision_maker: Decision maker
  text: About
  for: For
values:
  channel: {phone: Phone, video: Video, request: Request}
  status: {open: Open, won: Won, lost: Lost}
  kind: {b2b: Company, b2c: Consumer}
  buying_intent: {high: High, medium: Medium, low: Low}
  is_decision_maker: {0: "No", 1: "Yes"}
weekdays: [Mon, Tue, Wed, Thu, Fri, Sat, Sun]
day: "{weekday} {day}"
doubts:
  duplicate: "**Possible duplicate:** you already have {name}."
  new_stage: "**Check the stage:** none of your deals is in {name}."
  already: "**{label}** of {name} has that value already."
left_out: "**Left out, so not saved:**"
said_before: "Before it was decided, I wrote:"
only_this: Only what this card lists will be saved.
will_tell: "{name} gets a direct message about the task, if they have ever written to me."
then: "After you approve: {request}"
targets:
  imported: Approving saves this in Salescoach, marked as not yet in the company's CRM until an export has it.
  outside: Approving sends this to the company's CRM.
by_command: "To approve it: salescoach updates approve {id} --as {person}"
resume: "I approved the change. Now go on: {request}"

states:
  waiting: Nothing changes until you approve this.
  applying: Approved, and being saved.
  applied: Saved.
  undoing: Being undone.
  undone: Undone.
  cancelled: Cancelled. Nothing was changed.
  void: Withdrawn, because the message was edited or answered anew. Nothing was changed.
  stale: Not saved, because a record changed after I proposed this. Ask again to see its current values.
  imported:
    applied:
      none: Saved here. It is not yet in the company's CRM.
      pending: Saved here. The company's CRM has not confirmed it yet; I'll keep trying, and tell you.
      accepted: Saved here, and the company's CRM has accepted it.
      refused: Saved here, but the company's CRM refused it. Enter it there, or ask an admin to export it.
      unconfirmed: Saved here, but the company's CRM never confirmed it. Please check there.
    undone:
      none: Undone.
      pending: Undone here. The company's CRM has not confirmed that yet; I'll keep trying, and tell you.
      accepted: Undone, here and in the company's CRM.
      refused: Undone here, but the company's CRM refused that. Please check there.
      unconfirmed: Undone here, but the company's CRM never confirmed that. Please check there.
  outside:
    applied:
      none: Approved, but not sent, because the webhook is off.
      pending: Approved, but the company's CRM has not confirmed it yet. I'll keep trying, and tell you.
      accepted: The company's CRM has accepted it.
      refused: Not saved, because the company's CRM refused it. Please make the change there.
      unconfirmed: The company's CRM never confirmed it, and I have stopped trying. Please check there.
    undone:
      none: Not undone, because the webhook is off.
      pending: The company's CRM has not confirmed the undo yet. I'll keep trying, and tell you.
      accepted: Undone in the company's CRM.
      refused: Not undone, because the company's CRM refused. Please change it back there.
      unconfirmed: The company's CRM never confirmed the undo, and I have stopped trying. Please check there.
reminder_set: Your reminder is set.
refusals:
  not_yours: Only the person who asked for a change can decide on it.
  out_of_scope: Nothing was changed, because this is about a record or a person that you can no longer see.
  not_owner: Nothing was changed, because only a record's owner and those above them may change it.
  "off": Nothing was changed, because changes to the company's CRM are switched off. An admin can set up the webhook.
  moved_on: >-
    Not undone, because a record has since changed, been added to, or gone to the company's CRM. Tell me
    what it should say now, or delete it there.
  settled: "That was decided already. As it stands: {state}"
despite_edit: "Your edit does not take back this change, which you had approved. {state}"
not_resumed: "Not done here, so ask for it again: {request}"
late: "About your change of {day}: {state}"

notices:
  reminder: Reminder
  task: "{name} gave you a task"
  undelivered: "I could not reach {name} with a message about a task that you gave them. Please tell them yourself."
  hidden: A reminder was due, about a record that you can no longer see.
