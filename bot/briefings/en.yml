all_snoozed: Apart from what is snoozed, no customer is at risk.
undo: Undo
bring_back: Bring back {customer}
brought_back: "{name} brought **{customer}** back. It is in the next briefing, if it is still at risk."
