kinds: {document: Draft, table: Table, chart: Chart, dashboard: Dashboard}
version: version {version}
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

# Regular expressions for whole messages, which are answered with no model.
please: "(please|can you|could you)( please)? "
thanks: ",? please"
requests:
  chart_that:
    - (chart|plot|graph|draw|visuali[sz]e) (it|that|this|these|those)
    - ((draw|make|show)( me)? )?(a )?(chart|graph)( (of|for) (it|that|this))?
    - ((show|draw)( me)? (it|that|this) )?as a (chart|graph)
  chart_of:
    - ((draw|make|show)( me)? )?(a )?(chart|graph) of (?P<question>.+)
    - (chart|plot|graph|draw|visuali[sz]e) (?P<question>.+)
    - (?P<question>.+?),? (as|in|with) a (chart|graph)
  again:
    - (send|show) (it|that) again
    - >-
      ((send|export|save|download|make|give|i (need|want))( me)?( it| that| this)? )?((as|in|to) )?(an? |the )?(?P<form>word|docx|markdown|md|html|excel|xlsx|csv)( (file|doc|document|format|version|page))?
  paste:
    - paste (it|that) here
