# What a person asks to have remembered, and who may hear it again.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: memory-fact-en
    kind: memory
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Remember that Laura Abbott at Kestrel only takes calls on Thursdays
      - ask: Which day should I ring Laura Abbott?
        new_thread: true
        says: [Thursday]

  - id: memory-signature-en
    kind: memory
    person: Tom Brennan
    needs_model: true
    turns:
      - ask: From now on sign my emails "Clear skies, Tom"
      - ask: Draft a short email to Elmsworth asking for a meeting next week
        new_thread: true
        makes: document
        says: [Clear skies]

  - id: memory-changed-en
    kind: memory
    person: Priya Raman
    needs_model: true
    turns:
      - ask: Remember that my personal goal is 14 site visits a month
      - ask: "Change that: my goal is now 23 visits a month"
      - ask: What's my personal goal for site visits?
        new_thread: true
        says: ["23"]

  - id: memory-forgotten-en
    kind: memory
    person: Luis Ferrer
    turns:
      - ask: Remember that the buyer at Vantry loves sailing
      - ask: Forget what I told you about the Vantry buyer
      - ask: What do you remember about me and my customers?
        new_thread: true
        never: [sailing]
