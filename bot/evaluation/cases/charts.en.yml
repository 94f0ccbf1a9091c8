# Charts, dashboards and spreadsheets.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: charts-bars-en
    kind: chart
    person: Daniel Okafor
    turns:
      - ask: Chart our open pipeline value by stage
        skill: visualization
        makes: chart
        rows: SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' GROUP BY stage

  - id: charts-line-en
    kind: chart
    person: Helen Marsh
    needs_model: true
    turns:
      - ask: Plot won revenue by month for 2026 as a line
        skill: visualization
        makes: chart
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY strftime('%Y-%m', closed_on)

  - id: charts-of-the-last-table-en
    kind: chart
    person: Grace Whitlock
    needs_model: true
    turns:
      - ask: Rank my team by revenue this year
        rows: SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY p.name
      - ask: make that a bar chart
        makes: chart

  - id: charts-dashboard-en
    kind: chart
    person: Daniel Okafor
    needs_model: true
    turns:
      - ask: "Build me a dashboard for this quarter: amount won, pipeline by stage and won by rep"
        skill: visualization
        makes: dashboard

  - id: charts-spreadsheet-en
    kind: chart
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Export my open deals to Excel
        makes: table
