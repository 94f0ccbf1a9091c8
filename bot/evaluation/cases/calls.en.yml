# Questions about what was said on calls.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: calls-last-call-en
    kind: calls
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: What did Brightmoor say their main problem was on yesterday's call?
        says: [odour|odor, canteen]

  - id: calls-exact-words-en
    kind: calls
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: On this morning's Kestrel call, what exactly did Derek say after I told him quality costs money?
        says: [convince our finance team]

  - id: calls-who-mentioned-en
    kind: calls
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Which customer told me PureHaven was 12 percent cheaper?
        says: [Copperfen]

  - id: calls-deadline-en
    kind: calls
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: On my June 9 visit to Harborview, when did they say the units must be running, and why?
        says: [six weeks|6 weeks, inspection]

  - id: calls-coaching-en
    kind: calls
    person: Daniel Okafor
    needs_model: true
    turns:
      - ask: What did Maya miss on her Kestrel call today?
        says: [follow-up|follow up|next step, timeline|date]
