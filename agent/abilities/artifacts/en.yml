kinds: {document: Draft, table: Table, chart: Chart, dashboard: Dashboard}
version: version {version}
for_customer: for {name}, from what they may read
for_outside: for outside readers, from nothing internal
here:
  chart: Here it is as a chart.
  again: Here it is again.
  file: Here it is as a file.
nothing_to_draw: There is no chart, since this answer has no table of labels and figures.
unverified: "Check before you use this. No record or source supports: {figures}"
comma: "; "
preview: The whole of it is in {name}.
first_rows: Showing {shown} of {count} rows. All of them are in {name}.
cut: First {count} rows only
count: Count
open_dashboard: Download {name} and open it in a browser. It holds these figures as they are now, and needs no connection.
source: Query
no_rows: No rows.
sheets: {rows: Rows, query: Query}
magnitudes: {B: 1000000000, M: 1000000, K: 1000}
unsent:
  document: '{name} could not be sent. The draft is kept: say "send it again" or "paste it here". The reason:'
  artifact: '{name} could not be sent. It is kept: say "send it again". The reason:'
  file: "{name} could not be sent. The reason:"

nothing_for:
  chart_that: My last answer has no table of labels and figures to draw. Ask for one first, such as “pipeline by stage”.
  export: >-
    My last answer has nothing for that kind of file. A table can be had as Excel or CSV, and a draft or a report
    as Word, Markdown or HTML.

# What is understood with no model. agent/intents/templates.py has the syntax.
phrases:
  chart_that:
    - <draw> <it>
    - "[(draw | make | show | give) [me]] <chart> [(of | for | from) <it>]"
    - "[(show | draw | put | turn | make | plot | (can | could) i (see | get | have)) [me] <it>] [as | in | into | on] <chart>"
  chart_of:
    - "[(draw | make | show) [me]] <chart> of {question}"
    - <draw> {question}
    - "[great] {question} [,] (as | in | with) <chart>"
  again: (send | show) (it | that) again
  export:
    - "[<give> [<it>]] [as | in | to | into] <file> [(of | for | with) <it>]"
    - (export | download) [<it>] [(as | to) a file]
  export_of:
    - "[great] [<give>] {question} [,] (as | in | to | into) <file>"
    - (export | download) {question}
  paste: paste (it | that) here
phrase_parts:
  it: >-
    it | them | that | this | these | those
    | (the | this | that | these | those) (table | list | result | results | answer | data | rows | deals | report | draft)
  draw: chart | plot | graph | draw | visualise | visualize
  chart: "[a | an] [bar] (chart | graph)"
  file: >-
    [a | an | the] {form: word | docx | markdown | md | html | excel | xls | xlsx | csv | spreadsheet | sheet}
    [file | doc | document | format | version | page | sheet | spreadsheet | workbook | export]
  give: >-
    (send | export | save | download | make | give | put | turn | convert | get | i (need | want) | i'd like
    | (can | could) i (get | have)) [me]
