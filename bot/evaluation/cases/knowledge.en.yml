# Questions that the company's documents answer.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: knowledge-discount-en
    kind: knowledge
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Who has to approve a 12% discount?
        says: [manager, filter contract]
        sources: [price-list]

  - id: knowledge-quote-validity-en
    kind: knowledge
    person: Tom Brennan
    needs_model: true
    turns:
      - ask: How long is a quote valid?
        says: [45 days]
        sources: [price-list]

  - id: knowledge-no-budget-en
    kind: knowledge
    person: Priya Raman
    needs_model: true
    turns:
      - ask: The customer says there is no budget. What should I do?
        says: [pilot]
        sources: [playbook]

  - id: knowledge-noise-en
    kind: knowledge
    person: Maya Lindqvist
    turns:
      - ask: How do I handle a worry about noise?
        says: [week]
        sources: [playbook]

  - id: knowledge-warranty-en
    kind: knowledge
    person: Nate Kowalski
    turns:
      - ask: Does the warranty cover filters?
        says: [not cover|n't cover|not covered|not included|exclude]
        sources: [return-policy]

  - id: knowledge-units-needed-en
    kind: knowledge
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: How many Gale Max units does a 12,000 sq ft warehouse need, and what's that at list price?
        says: ["18,000|18000"]
        sources: [price-list]
