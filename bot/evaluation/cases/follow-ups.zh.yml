# Questions that only make sense after the one before.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: follow-ups-another-period-zh
    kind: follow-up
    person: 周明远
    turns:
      - ask: 本季度业绩多少？
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01'
      - ask: 上季度呢？
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2026-04-01'

  - id: follow-ups-left-out-zh
    kind: follow-up
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 列一下我在跟的商机
        rows: SELECT name FROM opportunities WHERE status = 'open'
      - ask: 去掉医净Pro的
        rows: SELECT name FROM opportunities WHERE status = 'open' AND product <> '医净Pro'
      - ask: 剩下的加起来多少钱
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'open' AND product <> '医净Pro'

  - id: follow-ups-first-place-zh
    kind: follow-up
    person: 周明远
    needs_model: true
    turns:
      - ask: 本季度团队业绩排名
        rows: SELECT p.name, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' GROUP BY p.name
      - ask: 第一名这个季度赢的是哪几单？
        rows: SELECT o.name FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-04-01' AND closed_on < '2026-07-01' AND p.name = '赵一帆'

  - id: follow-ups-pronoun-zh
    kind: follow-up
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 我今年丢的金额最大的一单是哪个？
        says: [海川康泰会议室]
      - ask: 为啥丢的
        says: [未决策]

  - id: follow-ups-another-measure-zh
    kind: follow-up
    person: 韩雪松
    needs_model: true
    turns:
      - ask: 今年各团队的成交额
        rows: SELECT team, SUM(amount) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY team
      - ask: 换成赢单率看看
        rows: SELECT team, AVG(CASE WHEN status = 'won' THEN 1.0 ELSE 0 END) FROM opportunities o JOIN people p ON p.id = o.owner_id WHERE status <> 'open' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01' GROUP BY team

  - id: follow-ups-new-subject-zh
    kind: follow-up
    person: 林晓雯
    turns:
      - ask: 云杉有哪些在途商机？
        says: [云杉总部, 云杉分部]
      - ask: 对了，我今年总共成交了多少
        rows: SELECT SUM(amount) FROM opportunities WHERE status = 'won' AND closed_on >= '2026-01-01' AND closed_on < '2027-01-01'
