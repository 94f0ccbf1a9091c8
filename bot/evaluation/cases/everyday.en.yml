# Questions that are asked every day.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: everyday-stages-en
    kind: data
    person: Priya Raman
    turns:
      - ask: Show my pipeline by stage
        rows: SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' GROUP BY stage

  - id: everyday-products-en
    kind: data
    person: Daniel Okafor
    turns:
      - ask: Pipeline by product
        rows: SELECT product, SUM(amount) FROM opportunities WHERE status = 'open' GROUP BY product

  - id: everyday-reps-en
    kind: data
    person: Victor Amado
    turns:
      - ask: Pipeline by rep
        rows: SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'open' GROUP BY p.name

  - id: everyday-closing-en
    kind: data
    person: Tom Brennan
    turns:
      - ask: Which deals close this month?
        rows: SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on >= '2026-06-01' AND expected_close_on < '2026-07-01'

  - id: everyday-won-last-quarter-en
    kind: data
    person: Luis Ferrer
    turns:
      - ask: How much did I win last quarter?
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'

  - id: everyday-won-this-year-en
    kind: data
    person: Grace Whitlock
    turns:
      - ask: How much have we won this year?
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: everyday-lost-en
    kind: data
    person: Victor Amado
    turns:
      - ask: How much did we lose last quarter?
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'

  - id: everyday-win-rate-en
    kind: data
    person: Aisha Bello
    turns:
      - ask: What is my win rate this year?
        rows: SELECT AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: everyday-deal-size-en
    kind: data
    person: Victor Amado
    turns:
      - ask: What was our average deal size last year?
        rows: SELECT AVG(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2025-01-01' AND closed_on < '2026-01-01'

  - id: everyday-cycle-en
    kind: data
    person: Grace Whitlock
    turns:
      - ask: What is our average sales cycle this year?
        rows: SELECT AVG(julianday(closed_on) - julianday(opened_on)) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: everyday-ranking-en
    kind: data
    person: Grace Whitlock
    turns:
      - ask: Rank my team by revenue last quarter
        rows: SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01' GROUP BY p.name

  - id: everyday-top-customers-en
    kind: data
    person: Helen Marsh
    turns:
      - ask: Who are our top 5 customers this year?
        rows:
          - SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY c.id ORDER BY SUM(amount) DESC LIMIT 5
          - SELECT c.short_name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY c.id ORDER BY SUM(amount) DESC LIMIT 5

  - id: everyday-biggest-en
    kind: data
    person: Helen Marsh
    turns:
      - ask: What are our 3 biggest open deals?
        rows: SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount DESC LIMIT 3

  - id: everyday-overdue-en
    kind: data
    person: Luis Ferrer
    turns:
      - ask: Which of my tasks are overdue?
        rows: SELECT title FROM tasks WHERE done_on IS NULL AND due_on < '2026-06-17'

  - id: everyday-risk-en
    kind: data
    person: Daniel Okafor
    turns:
      - ask: Which customers are at risk?
        rows: SELECT customer FROM customer_risk WHERE level <> 'low'

  - id: everyday-loss-reasons-en
    kind: data
    person: Victor Amado
    turns:
      - ask: Why did we lose deals this year?
        rows: SELECT loss_reason, COUNT(*) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY loss_reason

  - id: everyday-quota-en
    kind: data
    person: Hana Mori
    turns:
      - ask: What is my quota attainment this quarter?
        rows: SELECT (SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01') / SUM(amount) FROM quotas WHERE starts_on = '2026-04-01'
