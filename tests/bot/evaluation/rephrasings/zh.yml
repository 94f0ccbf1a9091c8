# Everyday ways to ask common questions, and near misses whose small twist changes the right answer.
# They were written without sight of the saved questions' phrasings: don't reword one to make it pass.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: pipeline-by-stage-1-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 各阶段商机金额
        rows: &pipeline-by-stage SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' GROUP BY stage
  - id: pipeline-by-stage-2-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我的商机按阶段分一下
        rows: *pipeline-by-stage
  - id: pipeline-by-stage-3-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 看下我的销售漏斗
        rows: *pipeline-by-stage
  - id: pipeline-by-stage-4-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 每个阶段在跟的有多少钱
        rows: *pipeline-by-stage

  - id: team-pipeline-by-stage-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 团队各阶段的在途金额
        rows: &team-pipeline-by-stage SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' GROUP BY stage
  - id: team-pipeline-by-stage-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 按阶段看一下我们的商机
        rows: *team-pipeline-by-stage

  - id: pipeline-by-product-1-zh
    kind: rephrasing
    person: 高静怡
    may_decline: true
    turns:
      - ask: 各产品的在途商机金额
        rows: &pipeline-by-product SELECT product, SUM(amount) FROM opportunities WHERE status = 'open' GROUP BY product
  - id: pipeline-by-product-2-zh
    kind: rephrasing
    person: 高静怡
    may_decline: true
    turns:
      - ask: 在跟的商机按产品汇总
        rows: *pipeline-by-product
  - id: pipeline-by-product-3-zh
    kind: rephrasing
    person: 高静怡
    may_decline: true
    turns:
      - ask: pipeline按产品拆一下
        rows: *pipeline-by-product

  - id: pipeline-by-rep-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 每个销售手上有多少在途金额
        rows: &pipeline-by-rep SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'open' GROUP BY p.name
  - id: pipeline-by-rep-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 按销售看在跟商机
        rows: *pipeline-by-rep
  - id: pipeline-by-rep-3-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 各销售的商机储备
        rows: *pipeline-by-rep

  - id: pipeline-total-1-zh
    kind: rephrasing
    person: 陈嘉树
    may_decline: true
    turns:
      - ask: 我的在途商机总额
        rows: &pipeline-total SELECT SUM(amount) FROM opportunities WHERE status = 'open'
  - id: pipeline-total-2-zh
    kind: rephrasing
    person: 陈嘉树
    may_decline: true
    turns:
      - ask: 我手上的单子一共多少钱
        rows: *pipeline-total
  - id: pipeline-total-3-zh
    kind: rephrasing
    person: 陈嘉树
    may_decline: true
    turns:
      - ask: 在跟的商机总金额是多少？
        rows: *pipeline-total

  - id: open-deals-1-zh
    kind: rephrasing
    person: 王思齐
    may_decline: true
    turns:
      - ask: 我在跟的商机
        rows: &open-deals SELECT name FROM opportunities WHERE status = 'open'
  - id: open-deals-2-zh
    kind: rephrasing
    person: 王思齐
    may_decline: true
    turns:
      - ask: 我手上有哪些单子
        rows: *open-deals

  - id: closing-this-month-1-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 这个月要关单的有哪些
        rows: &closing-this-month SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on >= '2026-06-01' AND expected_close_on < '2026-07-01'
  - id: closing-this-month-2-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 本月预计成交的商机
        rows: *closing-this-month
  - id: closing-this-month-3-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 6月预计能签哪些单？
        rows: *closing-this-month
  - id: closing-this-month-4-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 本月有哪些商机要结单
        rows: *closing-this-month

  - id: closing-this-quarter-zh
    kind: rephrasing
    person: 梁国栋
    may_decline: true
    turns:
      - ask: 本季度预计成交的商机有哪些
        rows: SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on >= '2026-04-01' AND expected_close_on < '2026-07-01'

  - id: won-this-month-1-zh
    kind: rephrasing
    person: 郭子昂
    may_decline: true
    turns:
      - ask: 我这个月业绩多少
        rows: &won-this-month SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-06-01' AND closed_on < '2026-07-01'
  - id: won-this-month-2-zh
    kind: rephrasing
    person: 郭子昂
    may_decline: true
    turns:
      - ask: 本月成交金额
        rows: *won-this-month
  - id: won-this-month-3-zh
    kind: rephrasing
    person: 郭子昂
    may_decline: true
    turns:
      - ask: 这个月签了多少钱
        rows: *won-this-month

  - id: won-this-quarter-1-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 本季度业绩
        rows: &won-this-quarter SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01'
  - id: won-this-quarter-2-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我这个季度成交了多少钱？
        rows: *won-this-quarter
  - id: won-this-quarter-3-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 二季度到现在的销售额
        rows: *won-this-quarter

  - id: won-last-quarter-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 上季度我们成交了多少钱
        rows: &won-last-quarter SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'
  - id: won-last-quarter-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 团队上个季度的业绩
        rows: *won-last-quarter
  - id: won-last-quarter-3-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: Q1赢单总额
        rows: *won-last-quarter

  - id: won-this-year-1-zh
    kind: rephrasing
    person: 黄诗涵
    may_decline: true
    turns:
      - ask: 今年业绩
        rows: &won-this-year SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'
  - id: won-this-year-2-zh
    kind: rephrasing
    person: 黄诗涵
    may_decline: true
    turns:
      - ask: 我今年一共做了多少业绩？
        rows: *won-this-year

  - id: won-last-month-1-zh
    kind: rephrasing
    person: 高静怡
    may_decline: true
    turns:
      - ask: 上个月业绩多少
        rows: &won-last-month SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-05-01' AND closed_on < '2026-06-01'
  - id: won-last-month-2-zh
    kind: rephrasing
    person: 高静怡
    may_decline: true
    turns:
      - ask: 5月份成交总额
        rows: *won-last-month

  - id: lost-this-quarter-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 这个季度丢了多少钱的单
        rows: &lost-this-quarter SELECT SUM(amount) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01'
  - id: lost-this-quarter-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 本季度输单金额
        rows: *lost-this-quarter

  - id: won-by-month-1-zh
    kind: rephrasing
    person: 梁国栋
    may_decline: true
    turns:
      - ask: 今年每个月的业绩
        rows: &won-by-month SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY strftime('%Y-%m', closed_on)
  - id: won-by-month-2-zh
    kind: rephrasing
    person: 梁国栋
    may_decline: true
    turns:
      - ask: 2026年按月看成交额
        rows: *won-by-month

  - id: win-rate-1-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我的赢单率是多少
        rows: &win-rate SELECT AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open'
  - id: win-rate-2-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 赢率
        rows: *win-rate

  - id: win-rate-this-year-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 今年团队赢单率
        rows: &win-rate-this-year SELECT AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'
  - id: win-rate-this-year-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 我们今年的成单率怎么样
        rows: *win-rate-this-year
  - id: win-rate-this-year-3-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 今年胜率多少
        rows: *win-rate-this-year

  - id: win-rate-by-rep-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 今年每个销售的赢单率
        rows: SELECT p.name, AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY p.name

  - id: deal-size-1-zh
    kind: rephrasing
    person: 孙立恒
    may_decline: true
    turns:
      - ask: 平均客单价
        rows: &deal-size SELECT AVG(amount) FROM opportunities WHERE status = 'won'
  - id: deal-size-2-zh
    kind: rephrasing
    person: 孙立恒
    may_decline: true
    turns:
      - ask: 我的平均成交金额是多少？
        rows: *deal-size
  - id: deal-size-3-zh
    kind: rephrasing
    person: 孙立恒
    may_decline: true
    turns:
      - ask: 我赢的单平均一单多少钱
        rows: *deal-size

  - id: deal-size-this-year-zh
    kind: rephrasing
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 今年平均每单成交金额
        rows: SELECT AVG(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: sales-cycle-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 平均销售周期
        rows: &sales-cycle SELECT AVG(julianday(closed_on) - julianday(opened_on)) FROM opportunities WHERE status = 'won'
  - id: sales-cycle-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 我们一单一般多久能成交
        rows: *sales-cycle
  - id: sales-cycle-3-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 成交周期是多少天
        rows: *sales-cycle
  - id: sales-cycle-4-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 平均成单要几天
        rows: *sales-cycle

  - id: ranking-this-quarter-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 本季度团队业绩排名
        rows: &ranking-this-quarter SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' GROUP BY p.name
  - id: ranking-this-quarter-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 这个季度销售排行榜
        rows: *ranking-this-quarter
  - id: ranking-this-quarter-3-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 本季度每个人成交了多少
        rows: *ranking-this-quarter
  - id: ranking-this-quarter-4-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 二季度各销售的业绩
        rows: *ranking-this-quarter

  - id: ranking-this-year-1-zh
    kind: rephrasing
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 今年销售业绩排行
        rows: &ranking-this-year SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY p.name
  - id: ranking-this-year-2-zh
    kind: rephrasing
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 今年业绩给大家排个名
        rows: *ranking-this-year

  - id: top-five-customers-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 今年成交额前5的客户
        rows: &top-five-customers SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY c.name ORDER BY SUM(amount) DESC LIMIT 5
  - id: top-five-customers-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 今年贡献最大的五个客户
        rows: *top-five-customers

  - id: top-customers-1-zh
    kind: rephrasing
    person: 高静怡
    may_decline: true
    turns:
      - ask: 大客户排名
        rows: &top-customers
          - SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' GROUP BY c.name ORDER BY SUM(amount) DESC LIMIT 5
          - SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' GROUP BY c.name ORDER BY SUM(amount) DESC LIMIT 10
          - SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' GROUP BY c.name ORDER BY SUM(amount) DESC
  - id: top-customers-2-zh
    kind: rephrasing
    person: 高静怡
    may_decline: true
    turns:
      - ask: 我们最大的客户是哪些？
        rows: *top-customers
  - id: top-customers-3-zh
    kind: rephrasing
    person: 高静怡
    may_decline: true
    turns:
      - ask: 成交金额最高的客户有哪些
        rows: *top-customers

  - id: biggest-open-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 金额最大的在途商机有哪些
        rows: &biggest-open
          - SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount DESC LIMIT 5
          - SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount DESC LIMIT 10
          - SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount DESC
  - id: biggest-open-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 在跟的大单有哪些
        rows: *biggest-open
  - id: biggest-open-3-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 在途商机按金额从大到小排
        rows: *biggest-open

  - id: three-biggest-open-1-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我手上最大的3个单子
        rows: &three-biggest-open SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount DESC LIMIT 3
  - id: three-biggest-open-2-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 在跟商机金额前三
        rows: *three-biggest-open

  - id: overdue-tasks-1-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 逾期任务
        rows: &overdue-tasks SELECT title FROM tasks WHERE done_on IS NULL AND due_on < '2026-06-17'
  - id: overdue-tasks-2-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我有哪些待办过期了？
        rows: *overdue-tasks
  - id: overdue-tasks-3-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 有没有超期没做的任务
        rows: *overdue-tasks
  - id: overdue-tasks-4-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 哪些任务已经逾期
        rows: *overdue-tasks

  - id: team-overdue-tasks-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 团队有哪些逾期任务
        rows: SELECT title FROM tasks WHERE done_on IS NULL AND due_on < '2026-06-17'

  - id: calls-this-week-1-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我这周打了几个电话
        rows: &calls-this-week SELECT COUNT(*) FROM conversations WHERE started_at >= '2026-06-15' AND started_at < '2026-06-22'
  - id: calls-this-week-2-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 本周通话次数
        rows: *calls-this-week
  - id: calls-this-week-3-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 这周我跟客户沟通了多少次
        rows: *calls-this-week

  - id: calls-by-rep-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 本月每个销售的通话量
        rows: &calls-by-rep SELECT p.name, COUNT(*) FROM conversations v JOIN people p ON p.id = v.owner_id WHERE started_at >= '2026-06-01' AND started_at < '2026-07-01' GROUP BY p.name
  - id: calls-by-rep-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 这个月每人沟通了多少次
        rows: *calls-by-rep

  - id: competitors-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 客户提到过哪些竞品
        rows: &competitors SELECT DISTINCT competitor FROM competitor_mentions
  - id: competitors-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 通话里出现了哪些竞争对手
        rows: *competitors

  - id: competitor-counts-1-zh
    kind: rephrasing
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 本季度竞品提及次数
        rows: &competitor-counts SELECT competitor, COUNT(*) FROM competitor_mentions m JOIN conversations v ON v.id = m.conversation_id WHERE started_at >= '2026-04-01' AND started_at < '2026-07-01' GROUP BY competitor
  - id: competitor-counts-2-zh
    kind: rephrasing
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 这个季度各竞品被提到几次
        rows: *competitor-counts

  - id: quota-1-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我的目标完成率
        rows: &quota SELECT (SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01') / SUM(amount) FROM quotas WHERE starts_on = '2026-04-01'
  - id: quota-2-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 业绩指标完成得怎么样了？
        rows: *quota
  - id: quota-3-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 这个季度达标了吗
        rows: *quota
  - id: quota-4-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 本季度配额完成了百分之多少
        rows: *quota

  - id: quota-by-rep-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 每个销售的目标完成率
        rows: &quota-by-rep
          - SELECT p.name, COALESCE(SUM(o.amount), 0) / q.amount FROM quotas q JOIN people p ON p.id = q.owner_id LEFT JOIN opportunities o ON o.owner_id = q.owner_id AND o.status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' WHERE q.starts_on = '2026-04-01' GROUP BY p.name, q.amount
          - SELECT p.name, 100 * COALESCE(SUM(o.amount), 0) / q.amount FROM quotas q JOIN people p ON p.id = q.owner_id LEFT JOIN opportunities o ON o.owner_id = q.owner_id AND o.status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' WHERE q.starts_on = '2026-04-01' GROUP BY p.name, q.amount
  - id: quota-by-rep-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 团队每个人指标完成情况
        rows: *quota-by-rep

  - id: at-risk-1-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 哪些客户有风险
        rows: &at-risk SELECT customer FROM customer_risk WHERE level <> 'low'
  - id: at-risk-2-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 有没有要流失的客户？
        rows: *at-risk
  - id: at-risk-3-zh
    kind: rephrasing
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我的风险客户
        rows: *at-risk

  - id: team-at-risk-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 团队里有风险的客户有哪些
        rows: SELECT customer FROM customer_risk WHERE level <> 'low'

  - id: order-total-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 本月订单金额
        rows: &order-total
          - SELECT SUM(amount) FROM orders WHERE ordered_on >= '2026-06-01' AND ordered_on < '2026-07-01'
          - SELECT SUM(amount) FROM orders WHERE ordered_on >= '2026-06-01' AND ordered_on < '2026-07-01' AND status NOT IN ('cancelled', 'returned')
  - id: order-total-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 这个月订单总额多少
        rows: *order-total

  - id: order-count-1-zh
    kind: rephrasing
    person: 高静怡
    may_decline: true
    turns:
      - ask: 上个月有多少订单
        rows: &order-count SELECT COUNT(*) FROM orders WHERE ordered_on >= '2026-05-01' AND ordered_on < '2026-06-01'
  - id: order-count-2-zh
    kind: rephrasing
    person: 高静怡
    may_decline: true
    turns:
      - ask: 5月订单数
        rows: *order-count

  - id: loss-reasons-1-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 我们丢单都是什么原因
        rows: &loss-reasons SELECT loss_reason, COUNT(*) FROM opportunities WHERE status = 'lost' GROUP BY loss_reason
  - id: loss-reasons-2-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 输单原因分析
        rows: *loss-reasons
  - id: loss-reasons-3-zh
    kind: rephrasing
    person: 周明远
    may_decline: true
    turns:
      - ask: 丢单原因分布
        rows: *loss-reasons

  - id: loss-reasons-this-year-zh
    kind: rephrasing
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 今年输单的原因有哪些？
        rows: SELECT loss_reason, COUNT(*) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY loss_reason

  - id: stage-except-discovery-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 各阶段商机金额，不含需求沟通
        rows: SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' AND stage <> '需求沟通' GROUP BY stage

  - id: stage-one-product-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 医净Pro各阶段商机金额
        rows: SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' AND product = '医净Pro' GROUP BY stage

  - id: stage-one-rep-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 陈嘉树各阶段商机金额
        rows: SELECT stage, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'open' AND p.name = '陈嘉树' GROUP BY stage

  - id: stage-average-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 各阶段在途商机平均金额
        rows: SELECT stage, AVG(amount) FROM opportunities WHERE status = 'open' GROUP BY stage

  - id: stage-threshold-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 30万以上的商机各阶段金额
        rows: SELECT stage, SUM(amount) FROM opportunities WHERE status = 'open' AND amount > 300000 GROUP BY stage

  - id: pipeline-by-industry-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 各行业的在途商机金额
        rows: SELECT industry, SUM(amount) FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'open' GROUP BY industry

  - id: pipeline-by-team-zh
    kind: near-miss
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 各团队的在途商机金额
        rows: SELECT team, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'open' GROUP BY team

  - id: pipeline-without-rep-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 除了林晓雯，在途商机总额
        rows: SELECT SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'open' AND p.name <> '林晓雯'

  - id: pipeline-one-stage-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 商务谈判阶段的商机总额
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'open' AND stage = '商务谈判'

  - id: pipeline-one-customer-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 云杉的在途商机总额
        rows: SELECT SUM(amount) FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'open' AND short_name = '云杉'

  - id: pipeline-colleague-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 黄诗涵的在途商机总额
        refuses: true

  - id: open-not-proposal-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我在跟的商机，方案报价的不要
        rows: SELECT name FROM opportunities WHERE status = 'open' AND stage <> '方案报价'

  - id: open-under-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我在跟的20万以下的商机
        rows: SELECT name FROM opportunities WHERE status = 'open' AND amount < 200000

  - id: closing-next-month-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 下个月要关单的有哪些
        rows: SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on >= '2026-07-01' AND expected_close_on < '2026-08-01'

  - id: closing-next-week-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 下周预计成交的商机
        rows: SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on >= '2026-06-22' AND expected_close_on < '2026-06-29'

  - id: not-closing-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 预计不在本月成交的在途商机
        rows: SELECT name FROM opportunities WHERE status = 'open' AND NOT (expected_close_on >= '2026-06-01' AND expected_close_on < '2026-07-01')

  - id: closing-over-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 本月预计成交的70万以上的商机
        rows: SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on >= '2026-06-01' AND expected_close_on < '2026-07-01' AND amount > 700000

  - id: already-won-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 本月已经成交的商机有哪些
        rows: SELECT name FROM opportunities WHERE status = 'won' AND closed_on >= '2026-06-01' AND closed_on < '2026-07-01'

  - id: closing-one-rep-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 陈嘉树本月预计成交的商机
        rows: SELECT o.name FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'open' AND expected_close_on >= '2026-06-01' AND expected_close_on < '2026-07-01' AND p.name = '陈嘉树'

  - id: won-count-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 上季度我们成交了多少单
        rows: SELECT COUNT(*) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'

  - id: lost-last-quarter-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我上季度输了多少钱的单
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'

  - id: won-quarter-last-year-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 去年二季度业绩
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2025-04-01' AND closed_on < '2025-07-01'

  - id: won-two-months-ago-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 上上个月业绩多少
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-05-01'

  - id: won-since-march-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 3月以来成交了多少钱
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-03-01'

  - id: won-before-march-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 今年3月之前成交了多少钱
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-03-01'

  - id: won-two-months-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 3到5月成交总额
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-03-01' AND closed_on < '2026-06-01'

  - id: won-one-product-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 今年劲风Max的业绩
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND product = '劲风Max'

  - id: won-except-product-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 今年劲风Max以外的业绩
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND product <> '劲风Max'

  - id: won-one-rep-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 赵一帆本季度业绩
        rows: SELECT SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' AND p.name = '赵一帆'

  - id: won-one-team-zh
    kind: near-miss
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 华南本季度业绩
        rows: SELECT SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' AND team = '华南'

  - id: won-colleague-zh
    kind: near-miss
    person: 陈嘉树
    may_decline: true
    turns:
      - ask: 王思齐上季度成交了多少钱
        refuses: true

  - id: won-one-industry-zh
    kind: near-miss
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 今年医疗行业的业绩
        rows: SELECT SUM(amount) FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND industry = '医疗'

  - id: profit-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 上季度我们的利润是多少
        refuses: true

  - id: collected-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我这个月回款多少
        refuses: true

  - id: lost-by-month-zh
    kind: near-miss
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 今年每个月的输单金额
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY strftime('%Y-%m', closed_on)

  - id: loss-rate-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 今年团队输单率
        rows: SELECT 1 - AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: win-rate-by-value-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 今年按金额算的赢单率
        rows: SELECT SUM(CASE WHEN status = 'won' THEN amount END) / SUM(amount) FROM opportunities WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'

  - id: win-rate-big-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 70万以上大单的赢单率
        rows: SELECT AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND amount > 700000

  - id: win-rate-by-product-zh
    kind: near-miss
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 今年各产品的赢单率
        rows: SELECT product, AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY product

  - id: win-rate-last-year-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我去年的赢单率是多少
        rows: SELECT AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND closed_on >= '2025-01-01' AND closed_on < '2026-01-01'

  - id: win-rate-against-zh
    kind: near-miss
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 对蓝穹的赢单率
        rows: SELECT AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities WHERE status <> 'open' AND id IN (SELECT v.opportunity_id FROM competitor_mentions m JOIN conversations v ON v.id = m.conversation_id WHERE competitor = '蓝穹')

  - id: lost-deal-size-zh
    kind: near-miss
    person: 孙立恒
    may_decline: true
    turns:
      - ask: 输单的平均金额
        rows: SELECT AVG(amount) FROM opportunities WHERE status = 'lost'

  - id: open-deal-size-zh
    kind: near-miss
    person: 孙立恒
    may_decline: true
    turns:
      - ask: 在途商机的平均金额
        rows: SELECT AVG(amount) FROM opportunities WHERE status = 'open'

  - id: order-size-zh
    kind: near-miss
    person: 孙立恒
    may_decline: true
    turns:
      - ask: 平均订单金额
        rows:
          - SELECT AVG(amount) FROM orders
          - SELECT AVG(amount) FROM orders WHERE status NOT IN ('cancelled', 'returned')

  - id: cycle-lost-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 输单的平均销售周期
        rows: SELECT AVG(julianday(closed_on) - julianday(opened_on)) FROM opportunities WHERE status = 'lost'

  - id: cycle-longest-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 最长的销售周期是多少天
        rows: SELECT MAX(julianday(closed_on) - julianday(opened_on)) FROM opportunities WHERE status = 'won'

  - id: cycle-one-product-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 清风800的平均销售周期
        rows: SELECT AVG(julianday(closed_on) - julianday(opened_on)) FROM opportunities WHERE status = 'won' AND product = '清风800'

  - id: ranking-lost-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 本季度团队输单金额排名
        rows: SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'lost' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' GROUP BY p.name

  - id: ranking-bottom-zh
    kind: near-miss
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 今年业绩倒数三名
        rows: SELECT p.name FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY p.name ORDER BY SUM(amount) LIMIT 3

  - id: ranking-except-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 今年业绩排名，陈嘉树除外
        rows: SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND p.name <> '陈嘉树' GROUP BY p.name

  - id: smallest-customers-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 成交额最低的5个客户
        rows: SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' GROUP BY c.name ORDER BY SUM(amount) LIMIT 5

  - id: customers-by-pipeline-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 在途金额前5的客户
        rows: SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'open' GROUP BY c.name ORDER BY SUM(amount) DESC LIMIT 5

  - id: customers-by-headcount-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 员工人数最多的5个客户
        rows: SELECT name FROM customers WHERE employees IS NOT NULL ORDER BY employees DESC LIMIT 5

  - id: customers-last-year-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 去年成交额前三的客户
        rows: SELECT c.name FROM opportunities o JOIN customers c ON c.id = o.customer_id WHERE status = 'won' AND closed_on >= '2025-01-01' AND closed_on < '2026-01-01' GROUP BY c.name ORDER BY SUM(amount) DESC LIMIT 3

  - id: smallest-open-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我手上最小的3个单子
        rows: SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount LIMIT 3

  - id: oldest-open-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 跟得最久的2个在途商机
        rows: SELECT name FROM opportunities WHERE status = 'open' ORDER BY opened_on LIMIT 2

  - id: biggest-lost-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我丢的最大的3个单子
        rows: SELECT name, amount FROM opportunities WHERE status = 'lost' ORDER BY amount DESC LIMIT 3

  - id: second-biggest-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我手上第二大的单子
        rows: SELECT name FROM opportunities WHERE status = 'open' ORDER BY amount DESC LIMIT 1 OFFSET 1

  - id: tasks-not-overdue-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 还没逾期的待办
        rows: SELECT title FROM tasks WHERE done_on IS NULL AND due_on >= '2026-06-17'

  - id: tasks-very-late-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 逾期超过10天的任务
        rows: SELECT title FROM tasks WHERE done_on IS NULL AND due_on < '2026-06-07'

  - id: overdue-deals-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 逾期商机
        rows: SELECT name FROM opportunities WHERE status = 'open' AND expected_close_on < '2026-06-17'

  - id: tasks-one-rep-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 赵一帆的逾期任务
        rows: SELECT title FROM tasks t JOIN people p ON p.id = t.owner_id WHERE done_on IS NULL AND due_on < '2026-06-17' AND p.name = '赵一帆'

  - id: visits-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 上个月我们上门拜访了几次
        rows: SELECT COUNT(*) FROM conversations WHERE started_at >= '2026-05-01' AND started_at < '2026-06-01' AND channel = 'visit'

  - id: call-minutes-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我这周通话了多少分钟
        rows: SELECT SUM(duration_minutes) FROM conversations WHERE started_at >= '2026-06-15' AND started_at < '2026-06-22'

  - id: customers-called-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 这个月我们沟通了多少家客户
        rows: SELECT COUNT(DISTINCT customer_id) FROM conversations WHERE started_at >= '2026-06-01' AND started_at < '2026-07-01'

  - id: emails-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我这周发了几封邮件
        rows: SELECT COUNT(*) FROM messages WHERE channel = 'email' AND written_at >= '2026-06-15'

  - id: competitors-on-price-zh
    kind: near-miss
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 各竞品在价格上被提到的次数
        rows: SELECT competitor, COUNT(*) FROM competitor_mentions WHERE topic = '价格' GROUP BY competitor

  - id: competitors-except-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 除了蓝穹客户还提到过哪些竞品
        rows: SELECT DISTINCT competitor FROM competitor_mentions WHERE competitor <> '蓝穹'

  - id: quota-last-quarter-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我上季度的目标完成率
        rows: SELECT (SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01') / SUM(amount) FROM quotas WHERE starts_on = '2026-01-01'

  - id: quota-gap-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 我离本季度目标还差多少钱
        rows: SELECT SUM(amount) - (SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01') FROM quotas WHERE starts_on = '2026-04-01'

  - id: below-quota-zh
    kind: near-miss
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 上季度谁没完成目标
        rows: SELECT p.name FROM quotas q JOIN people p ON p.id = q.owner_id LEFT JOIN opportunities o ON o.owner_id = q.owner_id AND o.status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01' WHERE q.starts_on = '2026-01-01' GROUP BY p.name, q.amount HAVING COALESCE(SUM(o.amount), 0) < q.amount

  - id: not-at-risk-zh
    kind: near-miss
    person: 林晓雯
    may_decline: true
    turns:
      - ask: 哪些客户没有风险
        rows: SELECT customer FROM customer_risk WHERE level = 'low'

  - id: high-risk-zh
    kind: near-miss
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 只看高风险客户
        rows: SELECT customer FROM customer_risk WHERE level = 'high'

  - id: orders-returned-zh
    kind: near-miss
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 退货订单总金额
        rows: SELECT SUM(amount) FROM orders WHERE status = 'returned'

  - id: orders-one-product-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 本月滤芯套装订单金额
        rows: SELECT SUM(amount) FROM orders WHERE ordered_on >= '2026-06-01' AND ordered_on < '2026-07-01' AND product = '滤芯套装'

  - id: orders-units-zh
    kind: near-miss
    person: 高静怡
    may_decline: true
    turns:
      - ask: 本月订单一共多少件货
        rows: SELECT SUM(quantity) FROM orders WHERE ordered_on >= '2026-06-01' AND ordered_on < '2026-07-01'

  - id: reasons-one-product-zh
    kind: near-miss
    person: 周明远
    may_decline: true
    turns:
      - ask: 医净Pro丢单都是什么原因
        rows: SELECT loss_reason, COUNT(*) FROM opportunities WHERE status = 'lost' AND product = '医净Pro' GROUP BY loss_reason

  - id: lost-to-budget-zh
    kind: near-miss
    person: 韩雪松
    may_decline: true
    turns:
      - ask: 今年因为预算削减丢了多少钱的单
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'lost' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' AND loss_reason = '预算削减'
