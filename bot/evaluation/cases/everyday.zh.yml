# Questions that are asked every day.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: everyday-stages-zh
    kind: data
    person: 王思齐
    turns:
      - ask: 我的商机按阶段汇总
        rows: SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' GROUP BY stage

  - id: everyday-products-zh
    kind: data
    person: 周明远
    turns:
      - ask: 各产品的在途商机金额
        rows: SELECT product, SUM(amount) FROM opportunities WHERE status = 'open' GROUP BY product

  - id: everyday-reps-zh
    kind: data
    person: 梁国栋
    turns:
      - ask: 每个销售的在途商机金额
        rows: SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'open' GROUP BY p.name

  - id: everyday-closing-zh
    kind: data
    person: 陈嘉树
    turns:
      - ask: 本月预计成交的商机有哪些？
        rows: SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on >= '2026-06-01' AND expected_close_on < '2026-07-01'

  - id: everyday-won-last-quarter-zh
    kind: data
    person: 赵一帆
    turns:
      - ask: 我上季度成交了多少？
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'

  - id: everyday-won-this-year-zh
    kind: data
    person: 高静怡
    turns:
      - ask: 我们今年的业绩是多少？
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: everyday-lost-zh
    kind: data
    person: 梁国栋
    turns:
      - ask: 上季度输单金额是多少？
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'

  - id: everyday-win-rate-zh
    kind: data
    person: 马欣然
    turns:
      - ask: 我今年的赢单率是多少？
        rows: SELECT AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: everyday-deal-size-zh
    kind: data
    person: 梁国栋
    turns:
      - ask: 去年的平均客单价是多少？
        rows: SELECT AVG(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2025-01-01' AND closed_on < '2026-01-01'

  - id: everyday-cycle-zh
    kind: data
    person: 高静怡
    turns:
      - ask: 今年的平均销售周期是多久？
        rows: SELECT AVG(julianday(closed_on) - julianday(opened_on)) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: everyday-ranking-zh
    kind: data
    person: 高静怡
    turns:
      - ask: 上季度团队业绩排名
        rows: SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01' GROUP BY p.name

  - id: everyday-top-customers-zh
    kind: data
    person: 韩雪松
    turns:
      - ask: 今年成交额前5的客户
        rows:
          - SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY c.id ORDER BY SUM(amount) DESC LIMIT 5
          - SELECT c.short_name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY c.id ORDER BY SUM(amount) DESC LIMIT 5

  - id: everyday-biggest-zh
    kind: data
    person: 韩雪松
    turns:
      - ask: 金额最大的3个在途商机
        rows: SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount DESC LIMIT 3

  - id: everyday-overdue-zh
    kind: data
    person: 赵一帆
    turns:
      - ask: 我有哪些逾期的任务？
        rows: SELECT title FROM tasks WHERE done_on IS NULL AND due_on < '2026-06-17'

  - id: everyday-risk-zh
    kind: data
    person: 周明远
    turns:
      - ask: 哪些客户有风险？
        rows: SELECT customer FROM customer_risk WHERE level <> 'low'

  - id: everyday-loss-reasons-zh
    kind: data
    person: 梁国栋
    turns:
      - ask: 今年的输单原因有哪些？
        rows: SELECT loss_reason, COUNT(*) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY loss_reason

  - id: everyday-quota-zh
    kind: data
    person: 黄诗涵
    turns:
      - ask: 我本季度的目标完成率是多少？
        rows: SELECT (SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01') / SUM(amount) FROM quotas WHERE starts_on = '2026-04-01'
