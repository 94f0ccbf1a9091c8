# Everyday ways to ask common questions, and near misses whose small twist changes the right answer.
# They were written without sight of the saved questions' phrasings: don't reword one to make it pass.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: pipeline-by-stage-1-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: pipeline by stage
        rows: &pipeline-by-stage SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' GROUP BY stage
  - id: pipeline-by-stage-2-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: what's my pipeline look like by stage?
        rows: *pipeline-by-stage
  - id: pipeline-by-stage-3-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: break down my open deals by stage
        rows: *pipeline-by-stage
  - id: pipeline-by-stage-4-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: how much do i have in each stage
        rows: *pipeline-by-stage

  - id: team-pipeline-by-stage-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: team pipeline by stage pls
        rows: &team-pipeline-by-stage SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' GROUP BY stage
  - id: team-pipeline-by-stage-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: Show me our pipeline by stage
        rows: *team-pipeline-by-stage

  - id: pipeline-by-product-1-en
    kind: rephrasing
    person: Grace Whitlock
    may_decline: true
    turns:
      - ask: pipeline by product
        rows: &pipeline-by-product SELECT product, SUM(amount) FROM opportunities WHERE status = 'open' GROUP BY product
  - id: pipeline-by-product-2-en
    kind: rephrasing
    person: Grace Whitlock
    may_decline: true
    turns:
      - ask: open pipeline per product?
        rows: *pipeline-by-product
  - id: pipeline-by-product-3-en
    kind: rephrasing
    person: Grace Whitlock
    may_decline: true
    turns:
      - ask: split our open deals by product
        rows: *pipeline-by-product

  - id: pipeline-by-rep-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: pipeline by rep
        rows: &pipeline-by-rep SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'open' GROUP BY p.name
  - id: pipeline-by-rep-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how much pipeline does each rep have
        rows: *pipeline-by-rep
  - id: pipeline-by-rep-3-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: open pipeline per owner
        rows: *pipeline-by-rep

  - id: pipeline-total-1-en
    kind: rephrasing
    person: Tom Brennan
    may_decline: true
    turns:
      - ask: how big is my pipeline
        rows: &pipeline-total SELECT SUM(amount) FROM opportunities WHERE status = 'open'
  - id: pipeline-total-2-en
    kind: rephrasing
    person: Tom Brennan
    may_decline: true
    turns:
      - ask: total open pipeline?
        rows: *pipeline-total
  - id: pipeline-total-3-en
    kind: rephrasing
    person: Tom Brennan
    may_decline: true
    turns:
      - ask: What's my pipeline worth?
        rows: *pipeline-total

  - id: open-deals-1-en
    kind: rephrasing
    person: Priya Raman
    may_decline: true
    turns:
      - ask: my open deals
        rows: &open-deals SELECT name FROM opportunities WHERE status = 'open'
  - id: open-deals-2-en
    kind: rephrasing
    person: Priya Raman
    may_decline: true
    turns:
      - ask: list my open opps
        rows: *open-deals

  - id: closing-this-month-1-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: what's closing this month
        rows: &closing-this-month SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on >= '2026-06-01' AND expected_close_on < '2026-07-01'
  - id: closing-this-month-2-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: deals due to close this month
        rows: *closing-this-month
  - id: closing-this-month-3-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: Which of my deals close in June?
        rows: *closing-this-month
  - id: closing-this-month-4-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: anything expected to close this month?
        rows: *closing-this-month

  - id: closing-this-quarter-en
    kind: rephrasing
    person: Victor Amado
    may_decline: true
    turns:
      - ask: what do we have closing this quarter
        rows: SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on >= '2026-04-01' AND expected_close_on < '2026-07-01'

  - id: won-this-month-1-en
    kind: rephrasing
    person: Colin Dray
    may_decline: true
    turns:
      - ask: how much have i won this month
        rows: &won-this-month SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-06-01' AND closed_on < '2026-07-01'
  - id: won-this-month-2-en
    kind: rephrasing
    person: Colin Dray
    may_decline: true
    turns:
      - ask: my revenue this month
        rows: *won-this-month
  - id: won-this-month-3-en
    kind: rephrasing
    person: Colin Dray
    may_decline: true
    turns:
      - ask: closed won MTD
        rows: *won-this-month

  - id: won-this-quarter-1-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: How much did I close this quarter?
        rows: &won-this-quarter SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01'
  - id: won-this-quarter-2-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: my sales this qtr
        rows: *won-this-quarter
  - id: won-this-quarter-3-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: Q2 revenue so far
        rows: *won-this-quarter

  - id: won-last-quarter-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how much did we win last quarter
        rows: &won-last-quarter SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'
  - id: won-last-quarter-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: team revenue last quarter
        rows: *won-last-quarter
  - id: won-last-quarter-3-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: total won in Q1
        rows: *won-last-quarter

  - id: won-this-year-1-en
    kind: rephrasing
    person: Hana Mori
    may_decline: true
    turns:
      - ask: won ytd
        rows: &won-this-year SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'
  - id: won-this-year-2-en
    kind: rephrasing
    person: Hana Mori
    may_decline: true
    turns:
      - ask: how much have I sold this year?
        rows: *won-this-year

  - id: won-last-month-1-en
    kind: rephrasing
    person: Grace Whitlock
    may_decline: true
    turns:
      - ask: revenue last month
        rows: &won-last-month SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-05-01' AND closed_on < '2026-06-01'
  - id: won-last-month-2-en
    kind: rephrasing
    person: Grace Whitlock
    may_decline: true
    turns:
      - ask: what did we book in May, total
        rows: *won-last-month

  - id: lost-this-quarter-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how much did we lose this quarter
        rows: &lost-this-quarter SELECT SUM(amount) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01'
  - id: lost-this-quarter-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: value of lost deals this quarter
        rows: *lost-this-quarter

  - id: won-by-month-1-en
    kind: rephrasing
    person: Victor Amado
    may_decline: true
    turns:
      - ask: revenue by month this year
        rows: &won-by-month SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY strftime('%Y-%m', closed_on)
  - id: won-by-month-2-en
    kind: rephrasing
    person: Victor Amado
    may_decline: true
    turns:
      - ask: monthly sales for 2026
        rows: *won-by-month

  - id: win-rate-1-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: what's my win rate
        rows: &win-rate SELECT AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open'
  - id: win-rate-2-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: win rate?
        rows: *win-rate

  - id: win-rate-this-year-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: our win rate this year
        rows: &win-rate-this-year SELECT AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'
  - id: win-rate-this-year-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: what % of deals did we win this year
        rows: *win-rate-this-year
  - id: win-rate-this-year-3-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: team close rate ytd
        rows: *win-rate-this-year

  - id: win-rate-by-rep-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: win rate by rep this year
        rows: SELECT p.name, AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY p.name

  - id: deal-size-1-en
    kind: rephrasing
    person: Nate Kowalski
    may_decline: true
    turns:
      - ask: average deal size
        rows: &deal-size SELECT AVG(amount) FROM opportunities WHERE status = 'won'
  - id: deal-size-2-en
    kind: rephrasing
    person: Nate Kowalski
    may_decline: true
    turns:
      - ask: what's my avg deal size?
        rows: *deal-size
  - id: deal-size-3-en
    kind: rephrasing
    person: Nate Kowalski
    may_decline: true
    turns:
      - ask: how big is my average won deal
        rows: *deal-size

  - id: deal-size-this-year-en
    kind: rephrasing
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: avg deal size this year
        rows: SELECT AVG(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: sales-cycle-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: average sales cycle
        rows: &sales-cycle SELECT AVG(julianday(closed_on) - julianday(opened_on)) FROM opportunities WHERE status = 'won'
  - id: sales-cycle-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how long does it take us to close a deal
        rows: *sales-cycle
  - id: sales-cycle-3-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: whats our sales cycle in days
        rows: *sales-cycle
  - id: sales-cycle-4-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: avg days to close
        rows: *sales-cycle

  - id: ranking-this-quarter-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: rank my team by revenue this quarter
        rows: &ranking-this-quarter SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' GROUP BY p.name
  - id: ranking-this-quarter-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: leaderboard this quarter
        rows: *ranking-this-quarter
  - id: ranking-this-quarter-3-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: won by rep this quarter
        rows: *ranking-this-quarter
  - id: ranking-this-quarter-4-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how much has each rep closed in Q2
        rows: *ranking-this-quarter

  - id: ranking-this-year-1-en
    kind: rephrasing
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: sales leaderboard for this year
        rows: &ranking-this-year SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY p.name
  - id: ranking-this-year-2-en
    kind: rephrasing
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: rank the reps by sales ytd
        rows: *ranking-this-year

  - id: top-five-customers-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: top 5 customers this year
        rows: &top-five-customers SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY c.name ORDER BY SUM(amount) DESC LIMIT 5
  - id: top-five-customers-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: our five biggest customers by revenue this year
        rows: *top-five-customers

  - id: top-customers-1-en
    kind: rephrasing
    person: Grace Whitlock
    may_decline: true
    turns:
      - ask: top customers
        rows: &top-customers
          - SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' GROUP BY c.name ORDER BY SUM(amount) DESC LIMIT 5
          - SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' GROUP BY c.name ORDER BY SUM(amount) DESC LIMIT 10
          - SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' GROUP BY c.name ORDER BY SUM(amount) DESC
  - id: top-customers-2-en
    kind: rephrasing
    person: Grace Whitlock
    may_decline: true
    turns:
      - ask: who are our biggest customers?
        rows: *top-customers
  - id: top-customers-3-en
    kind: rephrasing
    person: Grace Whitlock
    may_decline: true
    turns:
      - ask: best customers by revenue
        rows: *top-customers

  - id: biggest-open-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: biggest open deals
        rows: &biggest-open
          - SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount DESC LIMIT 5
          - SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount DESC LIMIT 10
          - SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount DESC
  - id: biggest-open-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: what are our largest opportunities
        rows: *biggest-open
  - id: biggest-open-3-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: top deals in the pipeline
        rows: *biggest-open

  - id: three-biggest-open-1-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: my 3 biggest open deals
        rows: &three-biggest-open SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount DESC LIMIT 3
  - id: three-biggest-open-2-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: top three open opps by amount
        rows: *three-biggest-open

  - id: overdue-tasks-1-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: overdue tasks
        rows: &overdue-tasks SELECT title FROM tasks WHERE done_on IS NULL AND due_on < '2026-06-17'
  - id: overdue-tasks-2-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: do I have any overdue tasks?
        rows: *overdue-tasks
  - id: overdue-tasks-3-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: which to-dos am i late on
        rows: *overdue-tasks
  - id: overdue-tasks-4-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: what's past due on my task list
        rows: *overdue-tasks

  - id: team-overdue-tasks-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: show my team's overdue tasks
        rows: SELECT title FROM tasks WHERE done_on IS NULL AND due_on < '2026-06-17'

  - id: calls-this-week-1-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: how many calls did I make this week
        rows: &calls-this-week SELECT COUNT(*) FROM conversations WHERE started_at >= '2026-06-15' AND started_at < '2026-06-22'
  - id: calls-this-week-2-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: calls this week?
        rows: *calls-this-week
  - id: calls-this-week-3-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: my call count this week
        rows: *calls-this-week

  - id: calls-by-rep-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: calls per rep this month
        rows: &calls-by-rep SELECT p.name, COUNT(*) FROM conversations v JOIN people p ON p.id = v.owner_id WHERE started_at >= '2026-06-01' AND started_at < '2026-07-01' GROUP BY p.name
  - id: calls-by-rep-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how many calls has each rep made this month
        rows: *calls-by-rep

  - id: competitors-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: which competitors come up on our calls
        rows: &competitors SELECT DISTINCT competitor FROM competitor_mentions
  - id: competitors-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: competitors mentioned
        rows: *competitors

  - id: competitor-counts-1-en
    kind: rephrasing
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: competitor mentions this quarter
        rows: &competitor-counts SELECT competitor, COUNT(*) FROM competitor_mentions m JOIN conversations v ON v.id = m.conversation_id WHERE started_at >= '2026-04-01' AND started_at < '2026-07-01' GROUP BY competitor
  - id: competitor-counts-2-en
    kind: rephrasing
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: how often was each competitor mentioned this quarter
        rows: *competitor-counts

  - id: quota-1-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: quota attainment
        rows: &quota SELECT (SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01') / SUM(amount) FROM quotas WHERE starts_on = '2026-04-01'
  - id: quota-2-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: how am I doing against quota?
        rows: *quota
  - id: quota-3-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: am i on target this quarter
        rows: *quota
  - id: quota-4-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: what % of my quota have i hit
        rows: *quota

  - id: quota-by-rep-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: quota attainment by rep
        rows: &quota-by-rep
          - SELECT p.name, COALESCE(SUM(o.amount), 0) / q.amount FROM quotas q JOIN people p ON p.id = q.owner_id LEFT JOIN opportunities o ON o.owner_id = q.owner_id AND o.status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' WHERE q.starts_on = '2026-04-01' GROUP BY p.name, q.amount
          - SELECT p.name, 100 * COALESCE(SUM(o.amount), 0) / q.amount FROM quotas q JOIN people p ON p.id = q.owner_id LEFT JOIN opportunities o ON o.owner_id = q.owner_id AND o.status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' WHERE q.starts_on = '2026-04-01' GROUP BY p.name, q.amount
  - id: quota-by-rep-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how is each rep tracking to quota
        rows: *quota-by-rep

  - id: at-risk-1-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: which customers are at risk
        rows: &at-risk SELECT customer FROM customer_risk WHERE level <> 'low'
  - id: at-risk-2-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: any accounts at risk?
        rows: *at-risk
  - id: at-risk-3-en
    kind: rephrasing
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: my at-risk customers
        rows: *at-risk

  - id: team-at-risk-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: at risk accounts on my team
        rows: SELECT customer FROM customer_risk WHERE level <> 'low'

  - id: order-total-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: order value this month
        rows: &order-total
          - SELECT SUM(amount) FROM orders WHERE ordered_on >= '2026-06-01' AND ordered_on < '2026-07-01'
          - SELECT SUM(amount) FROM orders WHERE ordered_on >= '2026-06-01' AND ordered_on < '2026-07-01' AND status NOT IN ('cancelled', 'returned')
  - id: order-total-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: total orders this month in $
        rows: *order-total

  - id: order-count-1-en
    kind: rephrasing
    person: Grace Whitlock
    may_decline: true
    turns:
      - ask: how many orders last month
        rows: &order-count SELECT COUNT(*) FROM orders WHERE ordered_on >= '2026-05-01' AND ordered_on < '2026-06-01'
  - id: order-count-2-en
    kind: rephrasing
    person: Grace Whitlock
    may_decline: true
    turns:
      - ask: number of orders in May
        rows: *order-count

  - id: loss-reasons-1-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: why do we lose deals
        rows: &loss-reasons SELECT loss_reason, COUNT(*) FROM opportunities WHERE status = 'lost' GROUP BY loss_reason
  - id: loss-reasons-2-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: loss reasons
        rows: *loss-reasons
  - id: loss-reasons-3-en
    kind: rephrasing
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: top reasons for lost deals
        rows: *loss-reasons

  - id: loss-reasons-this-year-en
    kind: rephrasing
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: why did we lose deals this year?
        rows: SELECT loss_reason, COUNT(*) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY loss_reason

  - id: stage-except-discovery-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: pipeline by stage excluding discovery
        rows: SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' AND stage <> 'Discovery' GROUP BY stage

  - id: stage-one-product-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: Sterile Pro pipeline by stage
        rows: SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' AND product = 'Sterile Pro' GROUP BY stage

  - id: stage-one-rep-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: Tom's pipeline by stage
        rows: SELECT stage, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'open' AND p.name = 'Tom Brennan' GROUP BY stage

  - id: stage-average-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: avg open deal by stage
        rows: SELECT stage, AVG(amount) FROM opportunities WHERE status = 'open' GROUP BY stage

  - id: stage-threshold-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: pipeline by stage, deals over 50k only
        rows: SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' AND amount > 50000 GROUP BY stage

  - id: pipeline-by-industry-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: pipeline by industry
        rows: SELECT industry, SUM(amount) FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'open' GROUP BY industry

  - id: pipeline-by-team-en
    kind: near-miss
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: pipeline by team
        rows: SELECT team, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'open' GROUP BY team

  - id: pipeline-without-rep-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: total pipeline without Maya
        rows: SELECT SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'open' AND p.name <> 'Maya Lindqvist'

  - id: pipeline-one-stage-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: how much pipeline is in negotiation
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'open' AND stage = 'Negotiation'

  - id: pipeline-one-customer-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: how big is my Kestrel pipeline
        rows: SELECT SUM(amount) FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'open' AND short_name = 'Kestrel'

  - id: pipeline-colleague-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: what's Hana Mori's pipeline worth
        refuses: true

  - id: open-not-proposal-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: my open deals not in proposal
        rows: SELECT name FROM opportunities WHERE status = 'open' AND stage <> 'Proposal'

  - id: open-under-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: my open deals under 30k
        rows: SELECT name FROM opportunities WHERE status = 'open' AND amount < 30000

  - id: closing-next-month-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: what's closing next month
        rows: SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on >= '2026-07-01' AND expected_close_on < '2026-08-01'

  - id: closing-next-week-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: what's closing next week
        rows: SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on >= '2026-06-22' AND expected_close_on < '2026-06-29'

  - id: not-closing-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: which open deals aren't due to close this month
        rows: SELECT name FROM opportunities WHERE status = 'open' AND NOT (expected_close_on >= '2026-06-01' AND expected_close_on < '2026-07-01')

  - id: closing-over-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: deals over $100k closing this month
        rows: SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on >= '2026-06-01' AND expected_close_on < '2026-07-01' AND amount > 100000

  - id: already-won-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: which deals did we win this month
        rows: SELECT name FROM opportunities WHERE status = 'won' AND closed_on >= '2026-06-01' AND closed_on < '2026-07-01'

  - id: closing-one-rep-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: what's Tom got closing this month
        rows: SELECT o.name FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'open' AND expected_close_on >= '2026-06-01' AND expected_close_on < '2026-07-01' AND p.name = 'Tom Brennan'

  - id: won-count-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how many did we win last quarter
        rows: SELECT COUNT(*) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'

  - id: lost-last-quarter-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: how much did I lose last quarter
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'

  - id: won-quarter-last-year-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: revenue this quarter last year
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2025-04-01' AND closed_on < '2025-07-01'

  - id: won-two-months-ago-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: revenue the month before last
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-05-01'

  - id: won-since-march-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how much have we won since March 1
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-03-01'

  - id: won-before-march-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how much did we win this year before March
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-03-01'

  - id: won-two-months-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: total won March to May
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-03-01' AND closed_on < '2026-06-01'

  - id: won-one-product-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: Gale Max revenue this year
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND product = 'Gale Max'

  - id: won-except-product-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: revenue this year other than Gale Max
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND product <> 'Gale Max'

  - id: won-one-rep-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how much did Luis close this quarter
        rows: SELECT SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' AND p.name = 'Luis Ferrer'

  - id: won-one-team-en
    kind: near-miss
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: West revenue this quarter
        rows: SELECT SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' AND team = 'West'

  - id: won-colleague-en
    kind: near-miss
    person: Tom Brennan
    may_decline: true
    turns:
      - ask: how much did Priya win last quarter
        refuses: true

  - id: won-one-industry-en
    kind: near-miss
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: healthcare revenue this year
        rows: SELECT SUM(amount) FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND industry = 'Healthcare'

  - id: profit-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how much profit did we make last quarter
        refuses: true

  - id: collected-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: how much cash did i collect this month
        refuses: true

  - id: lost-by-month-en
    kind: near-miss
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: lost revenue by month this year
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY strftime('%Y-%m', closed_on)

  - id: loss-rate-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: our loss rate this year
        rows: SELECT 1 - AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: win-rate-by-value-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: win rate by value this year
        rows: SELECT SUM(CASE WHEN status = 'won' THEN amount END) / SUM(amount) FROM opportunities WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: win-rate-big-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: win rate on deals above 100k
        rows: SELECT AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND amount > 100000

  - id: win-rate-by-product-en
    kind: near-miss
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: win rate by product this year
        rows: SELECT product, AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY product

  - id: win-rate-last-year-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: what was my win rate last year
        rows: SELECT AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND closed_on >= '2025-01-01' AND closed_on < '2026-01-01'

  - id: win-rate-against-en
    kind: near-miss
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: win rate against Aerovane
        rows: SELECT AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND id IN (SELECT v.opportunity_id FROM competitor_mentions m JOIN conversations v ON v.id = m.conversation_id WHERE competitor = 'Aerovane')

  - id: lost-deal-size-en
    kind: near-miss
    person: Nate Kowalski
    may_decline: true
    turns:
      - ask: average lost deal size
        rows: SELECT AVG(amount) FROM opportunities WHERE status = 'lost'

  - id: open-deal-size-en
    kind: near-miss
    person: Nate Kowalski
    may_decline: true
    turns:
      - ask: average open deal size
        rows: SELECT AVG(amount) FROM opportunities WHERE status = 'open'

  - id: order-size-en
    kind: near-miss
    person: Nate Kowalski
    may_decline: true
    turns:
      - ask: average order size
        rows:
          - SELECT AVG(amount) FROM orders
          - SELECT AVG(amount) FROM orders WHERE status NOT IN ('cancelled', 'returned')

  - id: cycle-lost-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: average sales cycle for lost deals
        rows: SELECT AVG(julianday(closed_on) - julianday(opened_on)) FROM opportunities WHERE status = 'lost'

  - id: cycle-longest-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: longest sales cycle we've had, in days
        rows: SELECT MAX(julianday(closed_on) - julianday(opened_on)) FROM opportunities WHERE status = 'won'

  - id: cycle-one-product-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: avg sales cycle for Breeze 800
        rows: SELECT AVG(julianday(closed_on) - julianday(opened_on)) FROM opportunities WHERE status = 'won' AND product = 'Breeze 800'

  - id: ranking-lost-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: rank my team by amount lost this quarter
        rows: SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'lost' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' GROUP BY p.name

  - id: ranking-bottom-en
    kind: near-miss
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: bottom 3 reps by revenue this year
        rows: SELECT p.name FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY p.name ORDER BY SUM(amount) LIMIT 3

  - id: ranking-except-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: leaderboard this year minus Tom
        rows: SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND p.name <> 'Tom Brennan' GROUP BY p.name

  - id: smallest-customers-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: 5 smallest customers by revenue
        rows: SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' GROUP BY c.name ORDER BY SUM(amount) LIMIT 5

  - id: customers-by-pipeline-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: top 5 customers by open pipeline
        rows: SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'open' GROUP BY c.name ORDER BY SUM(amount) DESC LIMIT 5

  - id: customers-by-headcount-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: 5 biggest customers by headcount
        rows: SELECT name FROM customers WHERE employees IS NOT NULL ORDER BY employees DESC LIMIT 5

  - id: customers-last-year-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: top 3 customers last year
        rows: SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' AND closed_on >= '2025-01-01' AND closed_on < '2026-01-01' GROUP BY c.name ORDER BY SUM(amount) DESC LIMIT 3

  - id: smallest-open-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: my 3 smallest open deals
        rows: SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount LIMIT 3

  - id: oldest-open-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: 2 oldest open deals
        rows: SELECT name FROM opportunities WHERE status = 'open' ORDER BY opened_on LIMIT 2

  - id: biggest-lost-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: my 3 biggest lost deals
        rows: SELECT name, amount FROM opportunities WHERE status = 'lost' ORDER BY amount DESC LIMIT 3

  - id: second-biggest-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: my second biggest open deal
        rows: SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount DESC LIMIT 1 OFFSET 1

  - id: tasks-not-overdue-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: open tasks that aren't overdue
        rows: SELECT title FROM tasks WHERE done_on IS NULL AND due_on >= '2026-06-17'

  - id: tasks-very-late-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: tasks overdue by more than 10 days
        rows: SELECT title FROM tasks WHERE done_on IS NULL AND due_on < '2026-06-07'

  - id: overdue-deals-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: overdue deals
        rows: SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on < '2026-06-17'

  - id: tasks-one-rep-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: Luis's overdue tasks
        rows: SELECT title FROM tasks t JOIN people p ON p.id = t.owner_id WHERE done_on IS NULL AND due_on < '2026-06-17' AND p.name = 'Luis Ferrer'

  - id: visits-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how many site visits did we make last month
        rows: SELECT COUNT(*) FROM conversations WHERE started_at >= '2026-05-01' AND started_at < '2026-06-01' AND channel = 'visit'

  - id: call-minutes-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: how many minutes of calls did I do this week
        rows: SELECT SUM(duration_minutes) FROM conversations WHERE started_at >= '2026-06-15' AND started_at < '2026-06-22'

  - id: customers-called-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: how many customers did we talk to this month
        rows: SELECT COUNT(DISTINCT customer_id) FROM conversations WHERE started_at >= '2026-06-01' AND started_at < '2026-07-01'

  - id: emails-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: how many emails did I send this week
        rows: SELECT COUNT(*) FROM messages WHERE channel = 'email' AND written_at >= '2026-06-15'

  - id: competitors-on-price-en
    kind: near-miss
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: competitor mentions about price, count for each
        rows: SELECT competitor, COUNT(*) FROM competitor_mentions WHERE topic = 'price' GROUP BY competitor

  - id: competitors-except-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: which competitors come up besides Aerovane
        rows: SELECT DISTINCT competitor FROM competitor_mentions WHERE competitor <> 'Aerovane'

  - id: quota-last-quarter-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: quota attainment last quarter
        rows: SELECT (SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01') / SUM(amount) FROM quotas WHERE starts_on = '2026-01-01'

  - id: quota-gap-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: how much more do i need to hit quota
        rows: SELECT SUM(amount) - (SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01') FROM quotas WHERE starts_on = '2026-04-01'

  - id: below-quota-en
    kind: near-miss
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: who missed quota last quarter
        rows: SELECT p.name FROM quotas q JOIN people p ON p.id = q.owner_id LEFT JOIN opportunities o ON o.owner_id = q.owner_id AND o.status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01' WHERE q.starts_on = '2026-01-01' GROUP BY p.name, q.amount HAVING COALESCE(SUM(o.amount), 0) < q.amount

  - id: not-at-risk-en
    kind: near-miss
    person: Maya Lindqvist
    may_decline: true
    turns:
      - ask: which customers are not at risk
        rows: SELECT customer FROM customer_risk WHERE level = 'low'

  - id: high-risk-en
    kind: near-miss
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: high risk customers only
        rows: SELECT customer FROM customer_risk WHERE level = 'high'

  - id: orders-returned-en
    kind: near-miss
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: total value of returned orders
        rows: SELECT SUM(amount) FROM orders WHERE status = 'returned'

  - id: orders-one-product-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: Filter Pack order value this month
        rows: SELECT SUM(amount) FROM orders WHERE ordered_on >= '2026-06-01' AND ordered_on < '2026-07-01' AND product = 'Filter Pack'

  - id: orders-units-en
    kind: near-miss
    person: Grace Whitlock
    may_decline: true
    turns:
      - ask: how many units were ordered this month
        rows: SELECT SUM(quantity) FROM orders WHERE ordered_on >= '2026-06-01' AND ordered_on < '2026-07-01'

  - id: reasons-one-product-en
    kind: near-miss
    person: Daniel Okafor
    may_decline: true
    turns:
      - ask: why do we lose Sterile Pro deals
        rows: SELECT loss_reason, COUNT(*) FROM opportunities WHERE status = 'lost' AND product = 'Sterile Pro' GROUP BY loss_reason

  - id: lost-to-budget-en
    kind: near-miss
    person: Helen Marsh
    may_decline: true
    turns:
      - ask: how much did we lose to budget cuts this year
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND loss_reason = 'Budget cut'
