buttons: {approve: Approve, edit: Edit, cancel: Cancel, undo: Undo}
new:
  customers: "New lead: {name}"
  contacts: "New contact: {name}"
  opportunities: "New deal: {name}"
  conversations: Log a call
  note: Add a note
  tasks: New task
changed:
  many: Change {count} deals
  customers: "Change customer: {name}"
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
  probability: Probability
  employees: Employees
  close_date: Close date
  currency: Currency
  first_name: First name
  last_name: Last name
  changes: Changes
  result: In the CRM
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
  connected: Approving writes this to the company's CRM, but never over a value that has changed there meanwhile.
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
sent:
  applied:
    waiting: Approved, and waiting to be written to the company's CRM. I'll tell you how it ends.
    done: Saved in the company's CRM.
    partly: Only partly saved in the company's CRM.
    refused: Not saved in the company's CRM.
    conflict: Not saved, because of a conflict with a change in the company's CRM. Nothing was overwritten.
  undone:
    waiting: The undo is waiting to be written to the company's CRM. I'll tell you how it ends.
    done: Undone in the company's CRM.
    partly: Only partly undone in the company's CRM.
    refused: Not undone in the company's CRM.
    conflict: Not undone, because of a conflict with a change in the company's CRM. Nothing was overwritten.
waits:
  unreachable: The CRM has not answered yet.
  denied: The CRM does not let me write at present, which an admin has to put right.
  spent: The CRM's allowance of requests is used up for now.
  schema: The CRM's fields have changed, so I have to read them again first.
tally: {done: "{count} done", waiting: "{count} waiting", refused: "{count} refused", conflict: "{count} in conflict"}
tally_of: "Records: {tally}."
comma: ", "
space: " "
marks:
  applied: {waiting: Waiting, done: Done, refused: Refused, conflict: In conflict}
  undone: {waiting: Undo waiting, done: Undone, refused: Undo refused, conflict: Undo in conflict, untouched: Nothing to undo}
failed: {applied: "**Not saved:**", undone: "**Not undone:**"}
failure: "{record}. {why}"
conflict: "{field} is {theirs} in the CRM now, and you wanted {ours}."
dropped: "{field}: the company's CRM has no field that takes it."
why:
  rejected: "The CRM says: {words}"
  withheld: The CRM refused, in words that name something I may not show. Make the change in the CRM to see why.
  may_be_reverted: >-
    The CRM did not answer my first try, and the record has been edited since, so someone may have changed it back.
  unconfirmed: The CRM did not answer my first try, and I may not try again. Please check there.
  moved: An admin has since connected another CRM account than the one that this was for, so I have not sent it.
  moved_unconfirmed: >-
    The CRM did not answer my first try, and an admin has since connected another CRM account. Please check in the earlier one.
  recalled: You took it back before it was sent.
  not_owner: It, or the record that it is filed under, is no longer yours or your team's.
  gone: It has been deleted or merged in the CRM.
  only_here: The CRM does not have this record. It is only in Salescoach.
  no_parent: The CRM does not have the customer or deal that it belongs to.
  no_user: Its owner is not a user of the CRM.
  no_rate: I have no exchange rate for its currency. Enter the amount in the CRM.
  no_table: The CRM has no place for such a record.
  no_field: "The CRM no longer has a field that I may write for {field}."
  computed: "The CRM does not let {field} be changed."
  no_choice: "The CRM does not offer that value for {field}."
  changed: It may have been changed since I added it, so I have not deleted it.
  in_use: Something is filed under it, so I have not deleted it.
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
