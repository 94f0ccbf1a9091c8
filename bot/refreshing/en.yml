only_direct: I don't read files in a group. An admin can send me an export in a direct message. If you have a question, ask it without the file.
only_admins: Only an admin can import an export. Please pass it to {admins}. If you have a question, ask it without the file.
no_admin: Only an admin can import an export, and there is none yet. Whoever runs Salescoach can name one with `salescoach people set`.
live: I answer straight from your CRM's database, so there is nothing to import. Make the change in the CRM itself.
made_up: This is the made-up company, so I won't mix real records into it. Import your first export with `salescoach import`, and restart me.
no_file: Send me a CSV or XLSX file first. To give options for a file before you send it, write `next` and the options, such as `next --dry-run`.
waiting: Send the file within an hour, and I'll use those options for it.
importing: Importing
already: That has been imported already, so nothing changed now.
not_imported: "**Nothing was imported.**"
paused: "**Paused, and nothing was changed.**"
reply_with_options: Send a corrected file, or reply with just the options.
so_far: "Options so far: {options}. --forget drops them."

imported:
  one: "**Imported 1 record.**"
  other: "**Imported {count:,} records.**"
dry_run:
  one: "**Dry run of 1 record: nothing was changed.**"
  other: "**Dry run of {count:,} records: nothing was changed.**"
sheet: "{name}: {rows:,} {kind} ({added:,} new, {updated:,} updated)"
retired: Retired {number:,} {kind} that the export no longer has.
column: Column
field: Read as
not_used: "Not used: {columns}"
statuses: {open: open, won: won, lost: lost}
kinds:
  people: people
  products: products
  customers: customers
  contacts: contacts
  opportunities: opportunities
  orders: orders
  tasks: tasks
  conversations: conversations
  quotas: quotas

buttons:
  import: Import it
  full: Retire records that it lacks
  force: Retire them
  keep: Import, and retire nothing
  dates: {dmy: Day first, mdy: Month first, ymd: Year first}
  stage: {won: Won, lost: Lost, open: Still open}
  quota: {team: The whole team's, own: Only their own}
  blanks: {above: Same as above, empty: No value}
  renamed: {same: The same deal, new: Two deals}
  map: {rate: Multiply, inverse_rate: Divide}
  decimal: {".": "As in 1,234.50", ",": "As in 1.234,50"}

source:
  failed: "**I could not import from** {source}. Answers still come from the earlier data."
  paused: "**I have paused the import from** {source}. Nothing was changed."
  next:
    unreachable: I'll keep trying, and won't repeat this message. To try now, run `{command}` on the server.
    broken: I'll keep trying, and won't repeat this message. To try now, run `{command}` on the server.
    refused: I'll take a corrected export by myself. If it needs options, add them to `{command}` on the server.
    paused: If they should go, run `{command} --force` on the server. If not, a complete export ends the pause.

# Refusals and remarks
open_quote: A quote is left open. Write it like --map "Net value=amount".
unknown_option: "{word!r} is not an option. Put quotes around a value that has spaces, or choose from: {options}."
no_value: "{option} needs a value after it."
bad_value: '{option} cannot be {given!r}. Write it like {option} "{example}".'
not_a_rate: "{text!r} is not a rate. Write it like --rate EUR=1.08."
no_import_when_live: Answers come straight from your CRM's database, so there is nothing to import. To use exports in its place, unset SALESCOACH_CRM_URL.
overtaken: A newer export of {kind} has been imported since this one was sent. Send the file again if it should still go in.
ended: The import ended unexpectedly (status {status}). Check the server's log, memory and disk, then try again.
no_copy: No copy can be made ({cause}). Check the disk.
unreadable_folder: "{path} cannot be read ({cause}). Check that it is there, and that the account that runs Salescoach may read it."
older_file: "{name} is older than the {last} that was imported."
not_current: "{problem} Put a current export in its place."
choose: Choose a number, or press Ctrl-C to stop
