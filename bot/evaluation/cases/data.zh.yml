# Questions that take a query of their own.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: data-won-and-lost-zh
    kind: data
    person: 周明远
    needs_model: true
    turns:
      - ask: 今年既赢过单又丢过单的客户有哪些？
        skill: data-query
        tools: [execute_sql]
        rows:
          - SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY c.id HAVING COUNT(DISTINCT status) = 2
          - SELECT c.short_name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY c.id HAVING COUNT(DISTINCT status) = 2

  - id: data-pinyin-customer-zh
    kind: data
    person: 林晓雯
    turns:
      - ask: lanqiao 今年一共成交了多少钱
        skill: data-query
        tools: [execute_sql]
        rows: SELECT SUM(amount) FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND short_name = '岚桥'

  - id: data-no-next-step-zh
    kind: data
    person: 韩雪松
    needs_model: true
    turns:
      - ask: 哪些在途商机还没填下一步？
        rows: SELECT name FROM opportunities WHERE status = 'open' AND COALESCE(next_step, '') = ''

  - id: data-buyer-zh
    kind: data
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 海川恒业管采购的是谁？电话给我一下
        says: [杨玉洁, 0212 0004]

  - id: data-growth-zh
    kind: data
    person: 韩雪松
    needs_model: true
    turns:
      - ask: 全公司5月成交额比4月多了还是少了？差多少钱？
        skill: data-query
        tools: [execute_sql]
        rows:
          - SELECT ABS((SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-05-01' AND closed_on < '2026-06-01') - (SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-05-01'))
          - SELECT (SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-05-01' AND closed_on < '2026-06-01') - (SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-05-01')

  - id: data-delivery-days-zh
    kind: data
    person: 韩雪松
    needs_model: true
    turns:
      - ask: 今年下单且已签收的劲风Max订单，从下单到签收平均几天？
        skill: data-query
        tools: [execute_sql]
        rows: SELECT AVG(julianday(delivered_on) - julianday(ordered_on)) FROM orders WHERE product = '劲风Max' AND ordered_on >= '2026-01-01' AND ordered_on < '2027-01-01' AND delivered_on IS NOT NULL

  - id: data-task-completion-zh
    kind: data
    person: 高静怡
    needs_model: true
    turns:
      - ask: 5月份每个销售的通话任务完成率是多少？
        rows: SELECT p.name, AVG(completed) FROM conversations v JOIN people p ON p.id = v.owner_id JOIN task_evaluations t ON t.conversation_id = v.id WHERE started_at >= '2026-05-01' AND started_at < '2026-06-01' GROUP BY p.name

  - id: data-first-close-date-zh
    kind: data
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 云杉总部项目最早定的预计成交日是哪天？
        says: [06-20|6月20|6 月 20|6/20]
