# Charts, dashboards and spreadsheets.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: charts-pie-zh
    kind: chart
    person: 韩雪松
    needs_model: true
    turns:
      - ask: 今年各产品的成交额画个饼图
        skill: visualization
        makes: chart
        rows: SELECT product, SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY product

  - id: charts-columns-zh
    kind: chart
    person: 梁国栋
    needs_model: true
    turns:
      - ask: 把每个销售5月的沟通次数画成柱状图
        skill: visualization
        makes: chart
        rows: SELECT p.name, COUNT(*) FROM conversations v JOIN people p ON p.id = v.owner_id WHERE started_at >= '2026-05-01' AND started_at < '2026-06-01' GROUP BY p.name

  - id: charts-redrawn-zh
    kind: chart
    person: 周明远
    needs_model: true
    turns:
      - ask: 画一下今年每月成交额的柱状图
        makes: chart
      - ask: 换成折线图
        makes: chart

  - id: charts-dashboard-zh
    kind: chart
    person: 韩雪松
    needs_model: true
    turns:
      - ask: 做个今年的经营看板，要有成交额、赢单率、各团队对比和输单原因
        skill: visualization
        makes: dashboard

  - id: charts-spreadsheet-zh
    kind: chart
    person: 周明远
    needs_model: true
    turns:
      - ask: 本季度输掉的商机有哪些？
        rows: SELECT name FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01'
      - ask: 导出成Excel
        makes: table
