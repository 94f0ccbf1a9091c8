space: " "
came_up:
  one: "**{name}** came up in 1 call."
  other: "**{name}** came up in {count:,} calls."
record: "Of the deals in which they did, we won {won} and lost {lost}: a win rate of **{rate}%**, against {overall}% across all deals."
record_by_field: "Of the deals with **{name}** under “{field}”, we won {won} and lost {lost}: a win rate of **{rate}%**, against {overall}% across all deals."
none_closed_by_field: "No deal with **{name}** under “{field}” has closed, so there is no win rate."
few_deals: That is too few deals to read much into.
none_closed: No such call belongs to a closed deal, so the calls give no win rate.
from_calls_alone: This counts calls and their deals. It leaves out deals that only name a competitor in a field of your CRM.
column_not_kept: "The export's “{column}” column was not kept, so I can only go by what was said on calls. An admin can import the file again to bring it in."
search_cut: Only the latest {count} transcripts with the name were counted.
never_mentioned:
  one: "**{name}** is not in the 1 transcript, or in the notes of calls, that you can see."
  other: "**{name}** is not in the {count:,} transcripts, or in the notes of calls, that you can see."
no_transcripts: "You can see no transcript here, so I can't tell whether **{name}** came up on a call."
from_documents: "**From the knowledge base: {section}**"
no_documents: I found nothing on them in the knowledge base.

published: "published {day}"
undated: "undated, found {day}"
search_down: A web search failed, so this may lack recent news. Try again later; an admin can run salescoach doctor.
server_down: "A call to {name} failed, so this may be incomplete. Try again later; an admin can run salescoach doctor."

titles:
  calls: "Calls that mention {name}"
  record: "Deals in which {name} came up"
  mentions: "Latest mentions of {name}"
  losses: "Why we lost where {name} came up"
columns:
  calls: Calls
  won: Won
  lost: Lost
  still_open: Open
  win_rate: Win rate
  overall_rate: Win rate, all deals
  started_at: When
  customer: Customer
  topic: Topic
  quote: What was said
  loss_reason: Loss reason

# What is understood with no model. agent/intents/templates.py has the syntax.
phrases:
  win_rate: "[what ('s | is) | show [me]] [our | the] win rate (against | versus | <vs>) {name}"
  battle_card:
    - "[<give>] [a | an | the] <card> (for | on | against | <vs>) {name}"
    - "[<give>] [a | an | the] {name} ['s] <card>"
    - how ((do | can | should) (we | I) | to) (beat | win against | compete (with | against) | position against) {name}
  comparison:
    - how ((do | can | should) we | to) compare (with | to) {name}
    - (why | how) are we (better than | different (from | to)) {name}
    - (what ('s | is | are) | whats) our (edge | advantage | advantages) (over | against | <vs>) {name}
phrase_parts:
  give: (make | give | show | write | get) [me]
  card: battle card | battlecard
  vs: vs [.]
