# Statistics that are awkward in SQL. A script or a query may work them out.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: scripts-median-en
    kind: script
    person: Helen Marsh
    needs_model: true
    turns:
      - ask: What's the median size of the deals we won in 2025?
        tools: [execute_script|execute_sql]
        rows: SELECT AVG(x) FROM (SELECT amount AS x, ROW_NUMBER() OVER (ORDER BY amount) AS place, COUNT(*) OVER () AS n FROM opportunities WHERE status = 'won' AND closed_on >= '2025-01-01' AND closed_on < '2026-01-01') AS ranked WHERE place * 2 IN (n, n + 1, n + 2)

  - id: scripts-spread-en
    kind: script
    person: Daniel Okafor
    needs_model: true
    turns:
      - ask: Use a script to work out the standard deviation of our open deals' amounts
        tools: [execute_script]
        rows:
          - SELECT SQRT((SUM(amount * amount) - SUM(amount) * AVG(amount)) / (COUNT(*) - 1)) FROM opportunities WHERE status = 'open'
          - SELECT SQRT((SUM(amount * amount) - SUM(amount) * AVG(amount)) / COUNT(*)) FROM opportunities WHERE status = 'open'

  - id: scripts-weighted-en
    kind: script
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Weight my pipeline at 10% for Discovery, 30% Evaluation, 50% Proposal and 80% Negotiation. What's the total?
        tools: [execute_script|execute_sql]
        rows: SELECT SUM(amount * CASE stage WHEN 'Discovery' THEN 0.1 WHEN 'Evaluation' THEN 0.3 WHEN 'Proposal' THEN 0.5 ELSE 0.8 END) FROM opportunities WHERE status = 'open'
