made_up: The made-up company cannot be connected to a CRM. Leave out `--org demo`.
missing_settings: "Not set: {names}. Add that to {file}, as docs/operate/sync.md shows."
bad_domain: FEISHU_DOMAIN must be feishu, lark or an address with https://. Correct it in .env.
moved: The settings now lead to another {crm} than the one that was connected. Put them back, or run `salescoach connect {name}` if this is meant.
no_such_crm: There is no CRM called {name!r}. Choose from {names}.
synced_already: "{name} would overwrite {kind} that come from {crm}, so nothing was imported. Make the change in {crm}. If a source sends this file, end it with `salescoach sources remove`."
not_connected: No CRM is connected. `salescoach connect {names}` connects one.

# Mapping
no_table: --table names {name!r}, and there is no such table. Choose from {names}.
no_column: '--map "{pair}" fits no column of {names}. Check the label, and the field in docs/operate/importing.md.'
no_deals: "No deals can be read from {crm}, so nothing was changed. {reasons}"
name_the_table: Say which table holds them, as --table "NAME=opportunities".
table_left_out: '{name} is not read, since its columns do not show what it holds. If it should be, connect again with --table "{name}=KIND".'
second_table: '{name} is not read, since another table has the {kind}. To read both, connect again with --table "{name}={kind}".'
unsynced_kind: "{name} is not read: {kind} come only by `salescoach import`."
lacks_column: '{name} is not read, since it has no column for {needed}. Run `salescoach connect {crm} --map "COLUMN={first}"`.'
changed:
  added: '{name} has a new field, "{label}".'
  removed: '{name} no longer has the field "{label}", or may no longer read it.'
  renamed: '{name}: the field "{old}" is now called "{label}".'
  retyped: '{name}: the field "{label}" was {old}, and is now {new}.'
  read: "{name} is new, and is read from now on."
  unread: "{name} is new. `salescoach connect {crm}` would read it."
  object_gone: "{name} is no longer read. Its records stay as they were."

# A sync
tally: "{object}: {added:,} new, {updated:,} updated, {removed:,} removed"
writes: "Approved changes sent: {written:,}. Still waiting: {waiting:,}."
synced: "The copy is in step with {crm}. Requests: {requests:,}."
unchanged: "No record has changed in {crm}. Requests: {requests:,}."
deactivated: "Deactivated here too: {names}. Their managers still see their records."
leavers: "Users who have left, and so have no access: {number:,}. Their managers still see their records."
active_again: "Active in the CRM again, but not here: {names}. `salescoach people reactivate` gives access back."
held: "{crm} no longer lists {count:,} of the {before:,} records of {name}, so they were kept. Check what the integration may see. If they are really gone, run `salescoach sync --force`."
unknown_deals: "{count:,} of the {before:,} deals here are not among the CRM's, so nothing was changed. Check that it is the right account, and that the integration may see every deal. Pass --force to retire them."
dropped_deals: "Deals that were here and are not in the CRM, now retired: {count:,}."
options_go_with: Give these options to `salescoach connect {crm}`.
admins_address: "{name} is an admin, so their new address in the CRM is not taken. If it is theirs, give it with `salescoach people set`."
overtaken: Another machine synced meanwhile, so this sync was dropped. Nothing is lost.
stopped: The sync was stopped, and the next one takes it up.
broken: The sync failed with {kind}. Run `salescoach sync` to see where.

# Connecting
connected: "Connected to {crm}. `salescoach serve` keeps the copy fresh (restart it if it is running), and `salescoach sync` does so now."
object: {one: "{object} → {kind}: 1 record", other: "{object} → {kind}: {count:,} records"}
own_fields: "Custom fields: {names}"
hidden_fields: "Hidden until you allow them (see `salescoach fields`): {names}"
no_managers: "{crm} names no managers, so each person sees only their own records. Import a list of people with a Manager column, or use `salescoach people set`."
no_admin: "Nobody is an admin, so nobody would hear of a failing sync. Run `salescoach people set PERSON --role admin`."
first_question: "Try: salescoach ask \"pipeline by stage\" --as {person}"
empty: "{crm} gave no deals. If it has some, let the integration see them, and run `salescoach sync`."

status:
  summary: "{crm} was last read {lag} ago. Writes waiting: {waiting:,}."
  minutes: "{count} min"
  hours: "{count:,} h"
  failing: "Failing since {since}: {reason}"
  idle: Nothing is syncing. Start `salescoach serve`, or run `salescoach sync`.
  no_whole: Changes arrive, but nothing has been read whole since {day}. Run `salescoach sync --full` to see why.
  write_error: "The last write failed: {reason}"
  allowance: "Requests today: {spent:,}, of the {share}% of {limit:,} that syncs may use."
  short: "The CRM has used {used:,} of its {limit:,} daily requests, so syncs are half an hour apart."
notice:
  lead: "**The sync with {crm} keeps failing.** I answer from the last good copy, and say how old it is."
  next: I keep trying, and will not tell you again. `{command}` tries now.
