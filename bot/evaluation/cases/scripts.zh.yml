# Statistics that are awkward in SQL. A script or a query may work them out.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: scripts-median-zh
    kind: script
    person: 周明远
    needs_model: true
    turns:
      - ask: 我们所有赢单的金额中位数是多少？
        tools: [execute_script|execute_sql]
        rows: SELECT AVG(x) FROM (SELECT amount AS x, ROW_NUMBER() OVER (ORDER BY amount) AS place, COUNT(*) OVER () AS n FROM opportunities WHERE status = 'won') AS ranked WHERE place * 2 IN (n, n + 1, n + 2)

  - id: scripts-spread-zh
    kind: script
    person: 韩雪松
    needs_model: true
    turns:
      - ask: 用脚本算一下今年赢单金额的标准差
        tools: [execute_script]
        rows:
          - SELECT SQRT((SUM(amount * amount) - SUM(amount) * AVG(amount)) / (COUNT(*) - 1)) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'
          - SELECT SQRT((SUM(amount * amount) - SUM(amount) * AVG(amount)) / COUNT(*)) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: scripts-compound-zh
    kind: script
    person: 韩雪松
    needs_model: true
    turns:
      - ask: 以5月全公司成交额为基数，每月环比增长8%，到12月单月能做到多少？
        tools: [execute_script|execute_sql]
        rows: SELECT SUM(amount) * POWER(1.08, 7) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-05-01' AND closed_on < '2026-06-01'
