# What was won and lost, dated by the day that the deal closed.
- id: won_total
  title: {en: Revenue, zh: 业绩}
  example: {en: "How much did I win this year?", zh: 我今年赢了多少？}
  phrasings:
    en:
      - "[how many] revenue [made | won | closed] [deals] [amount]"
      - "(how many [value] | how much) won [deals]"
      - "how much (closed | made | bought {customer})"
    zh: ["赢单 (金额 | 数量 | 多少)", "做了 销售额"]
  starter: {rep: 3, manager: 4, admin: 2}
  needs: opportunities
  filters: &closed
    {person: o.owner_id, region: o.customer_id, customer: o.customer_id, product: o.product, period: o.closed_on}
  show: sentence
  future: closing
  sql: &won_totals |
    SELECT COUNT(*) AS won, SUM(o.amount) AS total, COUNT(*) - COUNT(o.amount) AS no_amount
    FROM opportunities AS o WHERE o.status = 'won' AND {filters}
  answer: &won_answer
    en:
      - &won_en "{who} won **{total}**{about}, from {won:deal/deals}."
      - &count_en "{who} won **{won:deal/deals}**{about}."
    zh:
      - &won_zh "{who}{about}赢单 {won} 个，共 **{total}**。"
      - &count_zh "{who}{about}赢单 **{won}** 个。"
  nothing: &none_won {en: "{who} won no deals{about}.", zh: "{who}{about}没有赢单。"}
  notes: &no_amount
    - {en: "No amount is recorded for {no_amount:deal/deals}.", zh: "有 {no_amount} 个商机没有记录金额。"}

- id: won_deals
  title: {en: Deals won, zh: 赢单的商机}
  example: {en: "Which deals did I win last month?", zh: 我上个月赢了哪些商机？}
  phrasings: {en: "won [deals]", zh: 赢单}
  needs: opportunities
  filters: *closed
  future: closing
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.product, o.amount, o.closed_on
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'won' AND {filters}
    ORDER BY o.closed_on DESC, o.id
  totals: *won_totals
  answer: *won_answer
  nothing: *none_won
  notes: *no_amount

- id: latest_wins
  title: {en: Latest deals won, zh: 最近的赢单}
  phrasings: {en: "[when] recent won [deals]", zh: 最近 赢单}
  needs: opportunities
  filters: *closed
  latest: true
  count: 10
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.product, o.amount, o.closed_on
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'won' AND o.closed_on IS NOT NULL AND {filters}
    ORDER BY o.closed_on DESC, o.id LIMIT :count
  answer:
    en:
      - "{whose} latest win{about} is **{deal}**, on {closed_on}, at {amount}."
      - "{whose} latest win{about} was on **{closed_on}**."
    zh:
      - "{who}{about}最近的赢单是 {closed_on} 的 **{deal}**，金额 {amount}。"
      - "{who}{about}最近一次赢单在 **{closed_on}**。"
  nothing: *none_won

- id: lost_deals
  title: {en: Deals lost, zh: 丢单的商机}
  phrasings:
    en: "[how many] [how much] lost [deals]"
    zh: "丢了 [多少个] 单"
  needs: opportunities
  filters: *closed
  # Many CRMs set a lost deal's amount to 0, which says nothing of what it was worth.
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.product,
           NULLIF(o.amount, 0) AS amount, o.closed_on
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'lost' AND {filters}
    ORDER BY o.closed_on DESC, o.id
  totals: &lost_totals |
    SELECT COUNT(*) AS lost, SUM(NULLIF(o.amount, 0)) AS total, COUNT(*) - COUNT(NULLIF(o.amount, 0)) AS no_amount
    FROM opportunities AS o WHERE o.status = 'lost' AND {filters}
  answer:
    en: ["{who} lost **{lost:deal/deals}**{about}, worth {total}.", "{who} lost **{lost:deal/deals}**{about}."]
    zh: ["{who}{about}丢单 **{lost}** 个，金额 {total}。", "{who}{about}丢单 **{lost}** 个。"]
  nothing: &none_lost {en: "{who} lost no deals{about}.", zh: "{who}{about}没有丢单。"}
  notes: *no_amount

- id: latest_losses
  title: {en: Latest deals lost, zh: 最近的丢单}
  phrasings: {en: "[when] recent lost [deals]", zh: 最近 丢单}
  needs: opportunities
  filters: *closed
  latest: true
  count: 10
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.product,
           NULLIF(o.amount, 0) AS amount, o.closed_on
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'lost' AND o.closed_on IS NOT NULL AND {filters}
    ORDER BY o.closed_on DESC, o.id LIMIT :count
  answer:
    en: ["{whose} latest loss{about} is **{deal}**, on {closed_on}.", "{whose} latest loss{about} was on **{closed_on}**."]
    zh: ["{who}{about}最近的丢单是 {closed_on} 的 **{deal}**。", "{who}{about}最近一次丢单在 **{closed_on}**。"]
  nothing: *none_lost

- id: biggest_losses
  title: {en: Biggest deals lost, zh: 最大的丢单}
  phrasings: {en: "<largest> lost [deals] [by amount | by size]", zh: 金额最高的 丢单}
  needs: opportunities
  filters: *closed
  count: 10
  leader: [deal, amount]
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.product, o.amount, o.closed_on
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'lost' AND o.amount <> 0 AND {filters}
    ORDER BY o.amount DESC, o.id LIMIT :count
  answer:
    en: "{whose} biggest loss{about} is **{deal}**, at **{amount}**."
    zh: "{who}{about}最大的丢单是 **{deal}**，金额 **{amount}**。"
  nothing: {en: "{who} lost no deals{about} that have an amount.", zh: "{who}{about}没有带金额的丢单。"}

- id: closed_deals
  title: {en: Deals closed, zh: 已结单的商机}
  phrasings:
    en: ["[how many] [deals] (closed | won and lost)", "how much deals closed"]
    zh: 赢单和丢单 [数量]
  needs: opportunities
  filters: *closed
  future: closing
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.stage,
           NULLIF(o.amount, 0) AS amount, o.closed_on
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status IN ('won', 'lost') AND {filters}
    ORDER BY o.closed_on DESC, o.id
  totals: |
    SELECT COUNT(*) AS closed, COUNT(CASE WHEN o.status = 'won' THEN 1 END) AS won,
           SUM(CASE WHEN o.status = 'won' THEN o.amount END) AS revenue,
           COUNT(CASE WHEN o.status = 'lost' THEN 1 END) AS lost
    FROM opportunities AS o WHERE o.status IN ('won', 'lost') AND {filters}
  answer:
    en:
      - "{who} closed {closed:deal/deals}{about}: **{won}** won, for {revenue}, and **{lost}** lost."
      - "{who} closed {closed:deal/deals}{about}: **{won}** won and **{lost}** lost."
    zh:
      - "{who}{about}结单 {closed} 个：赢单 **{won}** 个，共 {revenue}；丢单 **{lost}** 个。"
      - "{who}{about}结单 {closed} 个：赢单 **{won}** 个，丢单 **{lost}** 个。"
  nothing: {en: "{who} closed no deals{about}.", zh: "{who}{about}没有结单的商机。"}

- id: loss_reasons
  title: {en: Loss reasons, zh: 丢单原因}
  chart: true
  phrasings: {en: "[top | how many] why lost [deals]", zh: 为什么 丢单}
  needs: opportunities.loss_reason
  filters: *closed
  leader: [loss_reason, deals]
  sql: |
    SELECT o.loss_reason, COUNT(*) AS deals
    FROM opportunities AS o WHERE o.status = 'lost' AND o.loss_reason IS NOT NULL AND {filters}
    GROUP BY o.loss_reason ORDER BY deals DESC, o.loss_reason
  totals: |
    SELECT COUNT(o.loss_reason) AS with_reason, COUNT(*) AS lost, COUNT(*) - COUNT(o.loss_reason) AS no_reason
    FROM opportunities AS o WHERE o.status = 'lost' AND {filters}
  answer:
    en: "{who} lost {lost:deal/deals}{about}. The commonest reason is **{loss_reason}** ({deals})."
    zh: "{who}{about}丢单 {lost} 个，最常见的原因是 **{loss_reason}**（{deals} 个）。"
  nothing: {en: "{who} lost no deals{about} that have a reason recorded.", zh: "{who}{about}没有记录了原因的丢单。"}
  notes:
    - {en: "No reason is recorded for {no_reason:deal/deals}.", zh: "有 {no_reason} 个丢单没有记录原因。"}

- id: biggest_won_deals
  title: {en: Biggest deals won, zh: 最大的赢单}
  phrasings:
    en:
      - "<largest> (won [deals] | closed deals) [by amount | by size]"
      - "biggest sales | top deals by revenue"
    zh: 成交金额最高的 商机
  needs: opportunities
  filters: *closed
  count: 10
  future: biggest_open_deals
  leader: [deal, amount]
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.product, o.amount, o.closed_on
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'won' AND o.amount IS NOT NULL AND {filters}
    ORDER BY o.amount DESC, o.id LIMIT :count
  answer:
    en: "{whose} biggest win{about} is **{deal}**, at **{amount}**."
    zh: "{who}{about}最大的赢单是 **{deal}**，金额 **{amount}**。"
  nothing: &none_priced {en: "{who} won no deals{about} that have an amount.", zh: "{who}{about}没有带金额的赢单。"}

- id: biggest_deals
  title: {en: Biggest open and won deals, zh: 最大的在途和已赢商机}
  phrasings: {en: "<largest> deals [by amount | by size]", zh: 金额最高的 商机}
  needs: opportunities
  filters: {<<: *closed, period: o.dated_on}
  past: biggest_won_deals
  future: biggest_open_deals
  undated: biggest_open_deals
  count: 10
  leader: [deal, amount]
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.product, o.stage, o.amount, o.status
    FROM {dated_deals} AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status IN ('open', 'won') AND o.amount IS NOT NULL AND {filters}
    ORDER BY o.amount DESC, o.id LIMIT :count
  totals: |
    SELECT COUNT(o.amount) AS deals, COUNT(*) - COUNT(o.amount) AS no_amount
    FROM {dated_deals} AS o WHERE o.status IN ('open', 'won') AND {filters}
  columns:
    status: {en: Status, zh: 状态, format: hidden}
  answer:
    en: "Of {whose} open and won deals{about}, the biggest is **{deal}** ({status}), at **{amount}**."
    zh: "{who}{about}最大的商机是 **{deal}**（{status}），金额 **{amount}**。在途和赢单都算在内。"
  nothing: {en: "{who} {has} no open or won deals{about} with an amount.", zh: "{who}{about}没有带金额的在途或已赢商机。"}
  notes: *no_amount

- id: average_deal_size
  title: {en: Average deal size, zh: 客单价}
  example: {en: "What's my average deal size?", zh: 我的平均客单价是多少？}
  phrasings:
    en: ["average [won] deal [size] [value]", "average won [size | amount]", "deal size"]
    zh: 平均 成交额 商机
  starter: {rep: 7}
  needs: opportunities
  filters: *closed
  show: sentence
  sql: |
    SELECT COUNT(o.amount) AS won, AVG(o.amount) AS average, COUNT(*) - COUNT(o.amount) AS no_amount
    FROM opportunities AS o WHERE o.status = 'won' AND {filters}
  answer:
    en: "{whose} average won deal{about} is **{average}**, across {won:deal/deals}."
    zh: "{who}{about}的赢单平均金额为 **{average}**（共 {won} 个赢单）。"
  nothing: *none_priced
  notes: *no_amount

- id: sales_cycle
  title: {en: Sales cycle, zh: 销售周期}
  example: {en: "How long is my average sales cycle?", zh: 我的平均销售周期是多久？}
  phrasings:
    en: "[how long] [average] [won] [deals] sales cycle"
    zh: 平均 多久 成交 [商机]
  needs: opportunities.opened_on
  filters: *closed
  show: sentence
  sql: |
    SELECT COUNT(*) AS won, AVG(DATEDIFF(o.closed_on, o.opened_on, DAY)) AS days
    FROM opportunities AS o
    WHERE o.status = 'won' AND o.opened_on IS NOT NULL AND o.closed_on IS NOT NULL AND {filters}
  answer:
    en: "{whose} won deals{about} took **{days:day/days}** on average from opening to close, across {won:deal/deals}."
    zh: "{who}{about}的赢单从创建到成交平均用时 **{days}** 天（共 {won} 个赢单）。"
  nothing: {en: "{who} won no deals{about} that have both dates.", zh: "{who}{about}没有日期完整的赢单。"}
