# Questions that take a query of their own.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: data-pushed-twice-en
    kind: data
    person: Daniel Okafor
    needs_model: true
    turns:
      - ask: Which open deals have had their close date changed at least twice?
        skill: data-query
        tools: [execute_sql]
        rows: SELECT name FROM opportunities WHERE status = 'open' AND id IN (SELECT opportunity_id FROM opportunity_changes WHERE field = 'expected_close_on' GROUP BY opportunity_id HAVING COUNT(*) >= 2)

  - id: data-no-call-in-june-en
    kind: data
    person: Daniel Okafor
    needs_model: true
    turns:
      - ask: List the open deals that have had no call or visit logged against them since June 1
        skill: data-query
        tools: [execute_sql]
        rows: SELECT name FROM opportunities o WHERE status = 'open' AND NOT EXISTS (SELECT 1 FROM conversations v WHERE v.opportunity_id = o.id AND started_at >= '2026-06-01')

  - id: data-misspelt-customer-en
    kind: data
    person: Maya Lindqvist
    turns:
      - ask: how much have we won from alderwik in 2026
        skill: data-query
        tools: [execute_sql]
        rows: SELECT SUM(amount) FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND short_name = 'Alderwick'

  - id: data-decision-maker-en
    kind: data
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Who signs at Copperfen, and what's their number?
        says: [Frank Ellery, 555 0117]

  - id: data-product-share-en
    kind: data
    person: Helen Marsh
    needs_model: true
    turns:
      - ask: What share of this year's won revenue came from the Clinical series?
        skill: data-query
        tools: [execute_sql]
        rows: SELECT SUM(CASE WHEN product = 'Sterile Pro' THEN amount END) / SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: data-consumer-orders-en
    kind: data
    person: Helen Marsh
    needs_model: true
    turns:
      - ask: What is the total value of orders from consumers in 2025, leaving out returns and cancellations?
        skill: data-query
        tools: [execute_sql]
        rows: SELECT SUM(amount) FROM orders o JOIN customers c ON c.id = o.customer_id WHERE kind = 'b2c' AND ordered_on >= '2025-01-01' AND ordered_on < '2026-01-01' AND status NOT IN ('returned', 'cancelled')

  - id: data-skill-scores-en
    kind: data
    person: Daniel Okafor
    needs_model: true
    turns:
      - ask: Average score for handling objections for each of my reps, on calls in May
        skill: data-query
        tools: [execute_sql]
        rows: SELECT p.name, AVG(score) FROM conversations v JOIN people p ON p.id = v.owner_id JOIN skill_evaluations s ON s.conversation_id = v.id WHERE skill = 'Handling objections' AND started_at >= '2026-05-01' AND started_at < '2026-06-01' GROUP BY p.name

  - id: data-why-at-risk-en
    kind: data
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: What's going wrong with the Kestrel head office deal?
        says: [push|slip|moved|delay|postpon, PureHaven]
