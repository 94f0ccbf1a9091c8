commands:
  console: "[open] [the] [web] console | (sign | log) [me] in | signin | login"

link:
  here: "[Sign in to the console](<{link}>). The link works once, within {minutes} minutes. Anyone who opens it acts as you, so don't pass it on."
  not_here: Sign-in links are sent only in Slack and Feishu. Say **console** to me there.
  no_address: The console has no address yet. Ask whoever runs Salescoach to set `SALESCOACH_PUBLIC_URL`.

sign_in:
  title: Sign in to Salescoach
  ready: This link signs you in on this device.
  button: Sign in
  how: Send “console” to Salescoach in Slack or Feishu, and it will reply with a private sign-in link.
  how_with_no_chat: Ask whoever runs Salescoach for a sign-in link. “salescoach token link NAME” makes one.
  back: "Continue as "
  spent: This link has been used, or has expired.
  unreachable: Salescoach could not be reached. Try again.

demo:
  hint: For the same company in a browser, run `salescoach demo --console`.
  links: "Open a link to sign in, or to change person. Ctrl-C ends the demo."
  kept: It has changes of yours, so it stays as you left it. To drop them, or for another language or seed, add `--fresh`.
  rep: "{name}, a rep:"
  manager: "{name}, their manager:"

columns: "Columns: {count:,}"
rows: "Rows: {count:,}"
first_rows: The first {shown} of {count:,} rows. The file has them all.

# Each must be a saved question. One that this CRM cannot answer is left off the board.
board:
  questions:
    pipeline: Pipeline by stage
    closing: What closes this month?
    won: How much won this quarter?

page:
  skip: Skip to the content
  menu: Menu
  menu_unread: Menu, with a new notice
  new: New conversation
  board: Pipeline and risk
  notices: Notices
  unread: New
  no_notices: Briefings that you ask for in the console arrive here. So do reminders, if you use no chat app.
  older: Older conversations
  earlier: Earlier messages
  recent: Conversations
  other_language: 中文
  theme: Switch between light and dark
  sign_out: Sign out
  made_up: Made-up demo data
  hello: What would you like to know, {name}?
  scope: I answer from {scope}, and show where each figure came from.
  placeholder: Ask about a deal, customer or call
  send: Send
  stop: Stop
  thinking: Thinking…
  you: You
  edit: Edit
  edit_hint: What follows this message is replaced by the new answer.
  ask_again: Ask again
  cancel: Cancel
  copy: Copy
  copied: Copied
  thumbs_up: Good answer
  thumbs_down: Poor answer
  open: Open
  download: Download
  close: Close
  reconnecting: The connection dropped. Reconnecting…
  unreachable: Salescoach could not be reached. Try again.
  gone: That is not there any more, or what you may see has changed.
  too_long: That is over {limit} characters. Please shorten it.
  crm_down: The CRM can't be reached right now. Try again in a few minutes.
  waiting_for_crm: The CRM can't be reached right now. Trying again…
  more_columns: "More columns: {count}"
  first_columns: First columns
  first_deals: The first {count} to close.
  loading: Loading…
  trace: Trace
  trace_of: How this was worked out
  answered_by: Answered by
  ways: {saved question: Saved question, model: Model, none: No answer}
  skill: Skill
  time: Time
  seconds: "{count} s"
  tokens: Tokens in / out
  steps: Steps
  model: Model
  failed: Failed
  input: Input
  output: Output
  queries: SQL
  rows: "Rows: {count}"
  passages: Passages
  score: Score {score}
  unused: Read, not used
  tiles: {pipeline: Open pipeline, closing: Closing this month, won: Won this quarter, risk: At risk}
  by_stage: Pipeline by stage
  customers_at_risk: Customers at risk
  next_step: "Next:"
  why: Why?
  show_more: Show more
  whole_list: The whole list
  caveats: Small print
  deals: "× {count}"
