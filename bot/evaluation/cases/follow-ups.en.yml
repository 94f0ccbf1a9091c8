# Questions that only make sense after the one before.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: follow-ups-another-period-en
    kind: follow-up
    person: Maya Lindqvist
    turns:
      - ask: How much did I win this quarter?
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01'
      - ask: and last quarter?
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'

  - id: follow-ups-narrowed-en
    kind: follow-up
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: List my open deals
        rows: SELECT name FROM opportunities WHERE status = 'open'
      - ask: only the ones over 50k
        rows: SELECT name FROM opportunities WHERE status = 'open' AND amount > 50000
      - ask: what do those add up to?
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'open' AND amount > 50000

  - id: follow-ups-split-en
    kind: follow-up
    person: Daniel Okafor
    needs_model: true
    turns:
      - ask: How much did we win last quarter?
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'
      - ask: split that by product
        rows: SELECT product, SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01' GROUP BY product

  - id: follow-ups-pronoun-en
    kind: follow-up
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: What's my single biggest open deal?
        says: [Kestrel second site]
      - ask: who's the decision maker there?
        says: [Laura Abbott]

  - id: follow-ups-correction-en
    kind: follow-up
    person: Daniel Okafor
    needs_model: true
    turns:
      - ask: How much did Tom win this year?
      - ask: sorry, I meant Luis
        rows: SELECT SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND p.name = 'Luis Ferrer'

  - id: follow-ups-from-record-to-document-en
    kind: follow-up
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Which product is the Harborstone laboratory deal for?
        says: [Breeze 800]
      - ask: how much floor space does one of those cover?
        says: [800 sq|800 square]
        sources: [price-list]
