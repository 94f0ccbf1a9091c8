# What an import tells the admin. The names of options, kinds and fields are the same in every language.
kinds: {people: people, products: products, customers: customers, contacts: contacts, opportunities: opportunities,
        orders: orders, tasks: tasks, conversations: conversations, quotas: quotas}
statuses: {open: open, won: won, lost: lost}
orders: {dmy: day first, mdy: month first, ymd: year first}
and_more: "{shown} and {count:,} more"
at_row: "{sheet} row {row}"
at_cell: '{sheet} row {row}, "{column}"'
refusal: "{where}: {problem}"
about_cell: "{cell!r} {problem}"

# The report
sheet: "{name}: {rows:,} {kind} ({added:,} new, {updated:,} updated)"
sheet_with_changes: "{name}: {rows:,} {kind} ({added:,} new, {updated:,} updated, {changes:,} changes recorded)"
not_used: "Not used: {columns}"
not_kept: "Only used to read the other columns, and not kept: {columns}."
no_stage: No stage
stage: "{stage} ({status}): {deals:,}"
stage_worth: "{stage} ({status}): {deals:,} for {amount}"
retired: Retired {count:,} {kind} that the export no longer has.
currency: Amounts are in {code}.
dry_run: "Dry run: nothing was changed."
imported: Imported {count:,} records.

# Files
not_text: "{name} is not a text file or a workbook, or is in an unknown encoding. Save it as CSV UTF-8 or as XLSX."
bad_encoding: "{name} row {row} is damaged, or is in an unknown encoding. Save it as CSV UTF-8 or as XLSX."
unpacks_large: "{name} unpacks to more than can be read. Save it as CSV."
damaged: "{name} is damaged, or is not an XLSX workbook. Export it again as XLSX or CSV."
many_rows: "{name} has more than {limit:,} rows. Split it into several files."
long_row: it has {cells} cells and the header has {width}. Put quotes around any cell that holds {separator!r}.
short_row: the row ends before this column, after {cells} of {width} cells. Complete the row, or export the file again.
not_a_file: "{name} is not a file. Name the CSV or XLSX files themselves."
large: "{name} is over the limit of {limit} MB. Split it into several CSV files."
old_workbook: "{name} is an old XLS workbook, or has a password. Save it as CSV UTF-8 or as XLSX."
not_a_table: "{name} is a web page, PDF, XML or JSON, not a table. Save it as CSV UTF-8 or as XLSX."
unreadable: "{name} cannot be read: {cause}. Check the name."
empty: "{name} is empty. Export it again, with a row of column names."
open_quote: '{name} row {row}: a quote is left open or misplaced, or a cell is longer than {limit:,} characters. Close the quote; inside quotes, write " as "".'
many_columns: "{name} has more than {limit:,} columns. Export fewer."
not_sqlite: Exports go into the built-in CRM, which is SQLite. A live database needs no import.
not_writable: "The CRM cannot be written: {cause}. Nothing was changed. Try again when no other import is running and the disk has room."

# Columns and options
earlier_options: "{name} is read with earlier options for these columns. --forget drops them."
left_out: "Left out: {reason}"
no_files: There is nothing to import. Name one or more CSV or XLSX files.
no_such_column: '--map "{pair}" names no column. Write COLUMN=FIELD, with one of: {headers}.'
not_a_rate: "--rate {code}={rate:g} is not a rate. Give a number above zero."
bad_option: "{option} cannot be {given!r}. Choose from: {allowed}."
unknown_kind: '{name}: cannot tell what it holds from its columns ({columns}). Pass --kind with one of {kinds}, and --map "COLUMN=FIELD" for each column.'
unknown_field: '{name}, "{header}": {kind} have no field {field!r}. Choose from: {fields}.'
missing_column: '{name} looks like {kind}, but has no column for {needed}. Pass --map "COLUMN={first}", or --kind if it is something else. Its columns: {columns}.'
two_kinds: "{name} could hold {kind} or {other}. Pass {options}."
same_header: two columns have this name. Rename or remove one.

# Cells
not_a_date: is not a date. Write it like 2026-03-31, or leave the cell empty.
not_a_period: is not a period. Write it like 2026-Q3, 2026-03 or 2026.
not_a_number: is not a number. Write it like 1200.50, or leave the cell empty.
not_a_currency: is not a currency. Write its three-letter code, such as USD.
month_as_day: An expected close date that is a month or a quarter is read as its last day.
rounded_id: is an id that a spreadsheet has rounded. Import the export as it was downloaded.
huge_amount: is too large to be an amount. Correct it, or leave the cell empty.
not_whole: is not a whole number. Correct it, or pass --map with COLUMN=ignore.
hours_or_minutes: could be hours or minutes. Add "(hh:mm)" or "(mm:ss)" to the name of the column.
not_a_duration: is not a duration. Write it in minutes, or like 00:45:00.
not_yes_or_no: is neither yes nor no. Write one of them, or pass --map with COLUMN=ignore.
many_people: the file names more than {limit:,} of your people, which is the limit. Check --kind and --map.
mixed_dates: "{date} and {other} in row {row} have day and month in different orders. Write all dates one way."
day: "{day.day} {day:%B %Y}"
which_day: "{date} could be {days}. Pass {options}."
which_decimal: '{digits} could be {whole:g} or {fraction:g}. Pass --decimal "." or --decimal "," to say which mark begins the decimals.'
encoding: The text is read as {encoding}. If names look wrong, save the file as CSV UTF-8 and import it again.
date_order: Dates are read {order}.
no_amounts: Every amount is empty or 0. If they are formulas, open the workbook and save it again.
scaled: Amounts are multiplied by {scale:,}, as the text around the table says.
totals_left_out: "Rows left out as totals or footers: {rows}."

# Records
stageless: "Rows with no stage, which count as open: {count:,}."
customer_namesakes: "Linked to none of the customers that share the name: {names}. Add their ids."
unlinked: "{count:,} rows name a deal that is not here, or that is here twice."
no_id: the cell is empty. Give every row an id, or pass --map "COLUMN=ignore".
empty_cell: the cell is empty. Fill it in, or remove the row.
nameless_deal: it names no deal, customer, product or owner. Fill one in, or remove the row.
closed_by_expected: It has no actual close date, so closed deals are dated by the expected one.
done_by_due: It does not say when tasks were done, so the due date stands in, or today if earlier.
ownerless_quota: the quota is nobody's. Name the person, or remove the row.
ends_early: is before the start. Correct one of the dates.
no_period: the quota needs a period such as 2026-Q3, or a start and an end date.
no_year: does not say which year. Write it like "2026 {part}", or add a column called Year.
periods: "Periods are read like this: {text} is {start} to {end}."
same_person_and_period: person and period
clash: row {row} has the same {same} and other values. Keep one of the two rows.
repeats: "Rows that repeat an earlier row, and count once: {count:,}."
hidden: "Deleted or called off, and hidden from queries: {count:,}."
ownerless: "Rows with no owner, which only admins see: {count:,}."
no_amount_column: No column was taken for the amount. If there is one, pass --map "COLUMN=amount".
nothing_closed: No stage counts as won or lost. If one should, pass --stage "WORD=won" or =lost.
unusual_loss: "--full would retire {count:,} of the {before:,} {kind}, which is unusually many. Check that the export has no filter, and pass --force if they should go."

# People
kept_people: "Not in the list, but kept for the records or people they have: {names}. If they have left, deactivate them with `salescoach people`."
nameless_person: the cell is empty. Name the person, or remove the row.
listed_twice: "{name} is also in {where}, with other details. If they are two people, give each an email address or an id. If not, remove one row."
circle: the managers go in a circle ({circle}). Correct one.
no_admins: "No file makes an admin: {names}. Use `salescoach people set NAME --role admin`."
inactive: "Inactive in the file: {names}. Deactivate them with `salescoach people`."
not_one_email: is not one email address. Write one, or none.
name_now_shared: Earlier imports give records to {name!r}, and now several have that name. Import those files again in this command, with each owner's email address or id.
namesakes: "could be {count} people: {who}. Give the person's email or id."
shared_email: "could be {count} people: {who}. Give the person's id."
several_people: names several people. Leave one in the cell.
merged: "Here twice, by name or under two ids, and now one: {names}."
look_alike: "{name} was added as a new person. If it is {other}, correct the file."
only_ids: "Known only by id: {names}. Import the CRM's users to give them names."
restricted_namesakes: "{name} was deactivated or made a rep, and now several have that name. That holds for them all, until you undo it for the others with `salescoach people`."
admin_without_email: "{name} is an admin, and takes no email address from the file. Give them one with `salescoach people set`."
found_added: "Added by hand, and now found in the export: {names}."
stays_apart: The {name} who was added by hand stays another person, since no email address joins them.

# Groups
blanks: this column is filled only where its value changes. Pass --blanks above if an empty cell is the same as the one above it, or --blanks empty if it has no value.
summary: "{name} is a summary, whose rows are totals and not deals. Export the report with its detail rows."

# Renamed deals
renamed_or_new: '"{name}" would be added, while the deal "{stored}", which is much like it, is missing from the export. Are they the same deal or two? Pass --renamed same to update the stored deal, or --renamed new to keep both.'
other_renames: "{problem} It holds for these too: {pairs}."
renamed_which: '"{name}" could be the stored deal "{stored}", but several deals are alike, and neither name nor amount tells which is which. Pass --full if the export is complete, or --renamed new to keep them all, or import the renamed deals first, one at a time, beside the unchanged ones.'
renamed:
  same: "Taken to be the same deal, by --renamed same: {pairs}."
  new: "Kept as two deals, by --renamed new: {pairs}."

# Open, won or lost
which_status: '{word!r} could be won, lost or open. Pass --stage "{option}=won", or =lost, or =open.'
other_stages: '{problem} So could: {words}. Add --stage "*=open" if those that you do not name are open.'
marked_closed: 'this suggests that the deal has closed, but its stage does not say so. Say what such deals are: pass --stage "{option}=lost", or =won, or =open.'
closed_by_evidence: "Won or lost by what their other columns say, though their stage does not: {count:,}."

# Currencies
bad_currency: "--currency cannot be {given!r}. Give a three-letter code, such as USD."
currency_is_set: The CRM's amounts are in {ours}, and that cannot change. Leave out --currency; amounts marked as {given} are converted by --rate {given}=…
own_rate: The CRM's amounts are in {ours}, so it takes no --rate. Leave that rate out.
which_currency: this amount is in {code}, and the currency of the others is not known. Pass --currency {code} if all are in {code}. If not, pass --currency with the company's own, and --rate {code}=N.
several_currencies: this amount is in {code}, and others are in {other}. If the company's own is {code}, pass --rate {other}=N, where N is what one {other} is worth in {code}. If not, pass --currency with its own, and a --rate for each other.
no_rate: this amount is in {code}, and the CRM's are in {ours}. Pass --rate {code}=N, where N is what one {code} is worth in {ours}.
no_early_rate: this amount is in {code}, which has no rate for {day}. Pass --rate {code}=N for the days before its first.
bad_rate: "--rate cannot be for {given!r}. Write it like --rate EUR=1.08, or --rate EUR@2026-07-01=1.08."
other_sign: is not {code}, the row's currency. Correct one, or ignore a column with --map.
which_way: it is not clear which way these rates go. Pass --map "{header}=rate" if an amount times its rate is in {ours}, or =inverse_rate if it is to be divided.
odd_rate: '{rate:g} is far from the rate of one {code}. Correct the column, or pass --map "{header}=ignore" and --rate. If it is right, pass --map "{header}=rate".'
converted: "{code} was converted to {ours} at {rate:g}."
converted_by_file: Other currencies were converted by the file's own figures.
rate_multiplies: Amounts are multiplied by "{header}".
rate_divides: Amounts are divided by "{header}".
new_rate: What had closed before keeps its value. To restate it from some day on, pass --rate {code}@YYYY-MM-DD={rate:g}.

# When it was exported
dated_by:
  option: Exported on {day}, as --as-of says.
  caption: Exported on {day}, as the text around the table says.
  name: Exported on {day}, as its name says.
  records: Taken to be exported on {day}, the day of its latest record. --as-of sets another day.
  file: Taken to be exported on {day}, when the file was written. --as-of sets another day.
future_export: "--as-of {day} is in the future. Give the day on which the export was made."
older: "Records that keep the values of a newer export: {count:,}. If this one is the newer, pass --as-of with its day."

# Links and quotas
twins: "Here twice, under both of Salesforce's ids, and now one: {count:,} {kind}."
several_customers: "Rows that list several companies and no primary one, and went to the first: {rows}. Export the primary company too."
whose_quota: '{name} is a manager, so their quota could be their whole team''s or only their own. Pass --quota "{who}=team" or --quota "{who}=own".'
other_quotas: "{problem} So could those of: {names}. --quota team or --quota own answers for all."
no_such_manager: "--quota names {given!r}, who is not exactly one of your people. The managers are: {names}."

# Changes from chat
conflict: "Conflict in {name} ({id}): {disagreement}."
conflicts: "Changed both in chat and in the CRM: {count:,}. The values from chat stand until you run `salescoach updates settle ID --keep ours` or `--keep theirs`."
kept_from_chat: "Records with changes from chat that the export does not have, and that were kept: {count:,}. `salescoach updates list` shows them."
gone_from_crm: "{name} ({id}) was changed in chat, and is no longer in the CRM."

fields:
  types: {text: text, integer: whole number, number: number, boolean: yes or no, date: date, timestamp: date and time,
          money: money, money_in: "money in {code}", percent: percentage}
  concerns:
    label: its name looks secret or personal
    values: some of its values look secret or personal
    admin: an admin has hidden it
    marked: the CRM marks it as sensitive
    others: it may show figures or notes to people who cannot see the records behind them
  added: "New fields of your own: {fields}."
  hidden: "“{label}” is kept but hidden, since {why}. To show it, run `salescoach fields allow {name}`."
  renamed: "“{old}” is now called “{label}” ({name})."
  retyped: "“{label}” was {old}, and is now {new}."
  removed: "“{label}” is no longer one of your own fields, and its values are removed."
  too_many: "A table can have {limit} fields of your own, so these are not kept: {columns}."
  odd_cell: "“{label}” is text, and cannot be added up or sorted by value, since row {row} is unlike the rows above it. Correct that cell and import again."
  no_rate: "“{label}” is text, since it mixes currencies and {code} has no rate. To add it up, import again with --rate {code}=RATE."
  which_day: "“{label}” is text, since its dates can be read in two ways. Import again with --dates dmy or --dates mdy."
  converted: "“{label}” was converted to {ours}, at the rate of each record's amount where it has one."
  not_converted: "“{label}” is taken for plain numbers, and not converted. If it is money, put Amount in its header."
  unconverted: "Amounts in {code} in your own fields are empty, since that currency has no rate. Give it one in the CRM."
  cut: "Text over {limit:,} bytes was cut short in: {columns}."
  first_of_repeats: Of a repeated record, your own fields are taken from its first row.
