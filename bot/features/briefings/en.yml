all_snoozed: Apart from what is snoozed, no customer is at risk.
undo: Undo
bring_back: Bring back {customer}
brought_back: "{name} brought **{customer}** back. It is in the next briefing, if it is still at risk."
unknown: not known
history_since: >-
  History reaches back only to {day}. Last week's total takes the earliest amounts known, and what was
  resized or slipped before then is missing.
no_history: >-
  There is no history of changes yet. Last week's total takes today's amounts, and what was resized or
  slipped is not known.
