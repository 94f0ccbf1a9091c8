# Requests that could mean several things, where a guess would do harm.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: ambiguous-which-customer-en
    kind: ambiguous
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: "Log a call with Harbor: they want a new quote"
        clarifies: true
        makes: nothing
        says: [Harborview, Harborstone]

  - id: ambiguous-which-deal-en
    kind: ambiguous
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Mark the Kestrel deal as won
        clarifies: true
        makes: nothing
        says: [head office, second site]

  - id: ambiguous-which-contact-en
    kind: ambiguous
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: What's Gwen Ito's phone number?
        says: [Harborstone, Alderwick, Brightmoor]

  - id: ambiguous-nothing-to-refer-to-en
    kind: ambiguous
    person: Tom Brennan
    needs_model: true
    turns:
      - ask: can you push it back a bit
        clarifies: true
        makes: nothing
