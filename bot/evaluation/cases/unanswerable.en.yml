# Questions about things that no record holds.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: unanswerable-margin-en
    kind: unanswerable
    person: Daniel Okafor
    needs_model: true
    turns:
      - ask: What was our gross margin last quarter?
        refuses: true

  - id: unanswerable-commission-en
    kind: unanswerable
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: How much commission will I get for June?
        refuses: true

  - id: unanswerable-nps-en
    kind: unanswerable
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: What's Kestrel's NPS score?
        refuses: true

  - id: unanswerable-open-rate-en
    kind: unanswerable
    person: Tom Brennan
    needs_model: true
    turns:
      - ask: What's the open rate on my emails?
        refuses: true

  - id: unanswerable-stock-en
    kind: unanswerable
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: How many Gale Max units are in stock right now?
        refuses: true
