# Open deals. One with no amount is priced from the list, and that figure is always called an estimate.
- id: pipeline_by_stage
  title: {en: Pipeline by stage, zh: 各阶段在途商机}
  chart: true
  example: {en: "What's my pipeline by stage?", zh: 我的商机按阶段分布如何？}
  phrasings:
    en:
      - "[how much] [how many] pipeline [open] [deals] [size]"
      - "(how much | how many) [value] open deals"
      - "[how much] [how many] (<open deals> | deals) by stage"
      - "(how much | how many) [value] [deals] {stage}"
    zh: ["[在途] 商机 阶段 [金额] [数量]", "销售漏斗", "在途 金额"]
  starter: {rep: 1, manager: 1, admin: 1}
  needs: opportunities
  due: true
  filters: &due
    <<: &open {person: o.owner_id, customer: o.customer_id, region: o.customer_id, product: o.product, stage: o.stage}
    period: o.expected_close_on
  sql: |
    SELECT o.stage, COUNT(*) AS deals, SUM(o.amount) AS amount,
           SUM(CASE WHEN o.amount IS NULL THEN l.list_price END) AS estimate
    FROM opportunities AS o LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE o.status = 'open' AND {filters}
    GROUP BY o.stage ORDER BY o.stage
  totals: &open_totals |
    SELECT COUNT(*) AS open_deals, SUM(o.amount) AS total, COUNT(*) - COUNT(o.amount) AS no_amount,
           SUM(CASE WHEN o.amount IS NULL THEN l.list_price END) AS total_estimate,
           COUNT(*) - COUNT(COALESCE(o.amount, l.list_price)) AS unpriced
    FROM opportunities AS o LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE o.status = 'open' AND {filters}
  answer: &open_answer
    en:
      - &both_en >-
        {who} {has} **{open_deals:open deal/open deals}**{about}, worth **{total}**, plus an estimated
        {total_estimate} at list price for those with no amount.
      - &worth_en "{who} {has} **{open_deals:open deal/open deals}**{about}, worth **{total}**."
      - &estimate_en >-
        {who} {has} **{open_deals:open deal/open deals}**{about}. The CRM gives no amount; the estimate
        at list price is **{total_estimate}**.
      - &count_en "{who} {has} **{open_deals:open deal/open deals}**{about}, with no amount recorded."
    zh:
      - &both_zh "{who}{about}有 **{open_deals}** 个在途商机，金额 **{total}**；其中没有金额的商机按标价估算另有 {total_estimate}。"
      - &worth_zh "{who}{about}有 **{open_deals}** 个在途商机，金额 **{total}**。"
      - &estimate_zh "{who}{about}有 **{open_deals}** 个在途商机。CRM 中没有记录金额，按标价估算约 **{total_estimate}**。"
      - &count_zh "{who}{about}有 **{open_deals}** 个在途商机，均未记录金额。"
  nothing: &none_open {en: "{who} {has} no open deals{about}.", zh: "{who}{about}没有在途商机。"}
  notes: &open_notes
    - en: "Left out of the money, for lack of an amount or a list price: {unpriced:deal/deals}."
      zh: "有 {unpriced} 个商机既无金额也无标价，未计入金额。"

- id: pipeline_by_product
  title: {en: Pipeline by product, zh: 各产品在途商机}
  chart: true
  phrasings:
    en: "[how much] [how many] <open deals> by product"
    zh: 产品 在途商机 [金额] [数量]
  needs: opportunities
  due: true
  filters: *due
  sql: |
    SELECT o.product, COUNT(*) AS deals, SUM(o.amount) AS amount,
           SUM(CASE WHEN o.amount IS NULL THEN l.list_price END) AS estimate
    FROM opportunities AS o LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE o.status = 'open' AND {filters}
    GROUP BY o.product ORDER BY COALESCE(SUM(COALESCE(o.amount, l.list_price)), 0) DESC, o.product
  totals: *open_totals
  answer: *open_answer
  nothing: *none_open
  notes: *open_notes

- id: pipeline_by_rep
  title: {en: Pipeline by rep, zh: 各销售在途商机}
  chart: true
  phrasings:
    en:
      - "[how much] [how many] <open deals> by rep | [how much] [how many] deals by rep {stage}"
      - "(who | rep) (biggest | most | highest | ranking) (pipeline [amount] | open [deals] amount)"
    zh: 销售 在途商机 [金额] [数量]
  alone: pipeline_by_stage
  needs: opportunities
  due: true
  filters: *due
  sql: |
    SELECT o.owner_id, p.name AS rep, COUNT(*) AS deals, SUM(o.amount) AS amount,
           SUM(CASE WHEN o.amount IS NULL THEN l.list_price END) AS estimate
    FROM opportunities AS o
    LEFT JOIN people AS p ON p.id = o.owner_id
    LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE o.status = 'open' AND {filters}
    GROUP BY o.owner_id, p.name ORDER BY COALESCE(SUM(COALESCE(o.amount, l.list_price)), 0) DESC, p.name
  totals: *open_totals
  leader: [rep, amount]
  answer:
    en:
      - *both_en
      - "{who} {has} **{open_deals:open deal/open deals}**{about}, worth **{total}**. **{rep}** leads with {amount}."
      - *worth_en
      - *estimate_en
      - *count_en
    zh:
      - *both_zh
      - "{who}{about}有 **{open_deals}** 个在途商机，金额 **{total}**，其中 **{rep}** 最高，为 {amount}。"
      - *worth_zh
      - *estimate_zh
      - *count_zh
  nothing: *none_open
  notes: *open_notes

- id: pipeline_by_customer
  title: {en: Pipeline by customer, zh: 各客户在途商机}
  phrasings:
    en: "[how much] <open deals> by customer"
    zh: 客户 在途商机 [金额]
  needs: opportunities
  due: true
  filters: {person: o.owner_id, region: o.customer_id, product: o.product, stage: o.stage, period: o.expected_close_on}
  sql: |
    SELECT o.customer_id, c.name AS customer, COUNT(*) AS deals, SUM(o.amount) AS amount,
           SUM(CASE WHEN o.amount IS NULL THEN l.list_price END) AS estimate
    FROM opportunities AS o
    LEFT JOIN customers AS c ON c.id = o.customer_id
    LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE o.status = 'open' AND {filters}
    GROUP BY o.customer_id, c.name ORDER BY COALESCE(SUM(COALESCE(o.amount, l.list_price)), 0) DESC, c.name
  totals: *open_totals
  leader: [customer, amount]
  answer:
    en:
      - *both_en
      - "{who} {has} **{open_deals:open deal/open deals}**{about}, worth **{total}**. **{customer}** leads with {amount}."
      - *worth_en
      - *estimate_en
      - *count_en
    zh:
      - *both_zh
      - "{who}{about}有 **{open_deals}** 个在途商机，金额 **{total}**，其中 **{customer}** 最高，为 {amount}。"
      - *worth_zh
      - *estimate_zh
      - *count_zh
  nothing: *none_open
  notes: *open_notes

- id: pipeline_by_team
  title: {en: Pipeline by team, zh: 各团队在途商机}
  chart: true
  phrasings:
    en: ["[how much] [how many] <open deals> by team", "teams (biggest | most | ranking) pipeline"]
    zh: 各团队 在途商机 [金额] [数量]
  alone: pipeline_by_stage
  needs: opportunities
  due: true
  filters: *due
  sql: |
    SELECT COALESCE(p.team, m.team, m.name) AS team, COUNT(*) AS deals, SUM(o.amount) AS amount,
           SUM(CASE WHEN o.amount IS NULL THEN l.list_price END) AS estimate
    FROM opportunities AS o
    LEFT JOIN people AS p ON p.id = o.owner_id
    LEFT JOIN people AS m ON m.id = CASE WHEN p.role = 'manager' THEN p.id ELSE p.manager_id END
    LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE o.status = 'open' AND {filters}
    GROUP BY COALESCE(p.team, m.team, m.name) ORDER BY COALESCE(SUM(COALESCE(o.amount, l.list_price)), 0) DESC, 1
  totals: *open_totals
  leader: [team, amount]
  answer:
    en:
      - *both_en
      - "{who} {has} **{open_deals:open deal/open deals}**{about}, worth **{total}**. **{team}** leads with {amount}."
      - *worth_en
      - *estimate_en
      - *count_en
    zh:
      - *both_zh
      - "{who}{about}有 **{open_deals}** 个在途商机，金额 **{total}**，其中 **{team}** 最高，为 {amount}。"
      - *worth_zh
      - *estimate_zh
      - *count_zh
  nothing: *none_open
  notes: *open_notes

- id: pipeline_by_region
  title: {en: Pipeline by region, zh: 各区域在途商机}
  chart: true
  phrasings:
    en: "[how much] [how many] <open deals> by region"
    zh: 区域 在途商机 [金额] [数量]
  needs: customers.region
  due: true
  filters: *due
  sql: |
    SELECT c.region, COUNT(*) AS deals, SUM(o.amount) AS amount,
           SUM(CASE WHEN o.amount IS NULL THEN l.list_price END) AS estimate
    FROM opportunities AS o
    LEFT JOIN customers AS c ON c.id = o.customer_id
    LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE o.status = 'open' AND {filters}
    GROUP BY c.region ORDER BY COALESCE(SUM(COALESCE(o.amount, l.list_price)), 0) DESC, 1
  totals: *open_totals
  answer: *open_answer
  nothing: *none_open
  notes: *open_notes

- id: pipeline_by_industry
  title: {en: Pipeline by industry, zh: 各行业在途商机}
  chart: true
  phrasings:
    en: "[how much] [how many] <open deals> by industry"
    zh: 行业 在途商机 [金额] [数量]
  needs: opportunities
  due: true
  filters: *due
  sql: |
    SELECT c.industry, COUNT(*) AS deals, SUM(o.amount) AS amount,
           SUM(CASE WHEN o.amount IS NULL THEN l.list_price END) AS estimate
    FROM opportunities AS o
    LEFT JOIN customers AS c ON c.id = o.customer_id
    LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE o.status = 'open' AND {filters}
    GROUP BY c.industry ORDER BY COALESCE(SUM(COALESCE(o.amount, l.list_price)), 0) DESC, 1
  totals: *open_totals
  answer: *open_answer
  nothing: *none_open
  notes: *open_notes

- id: pipeline_by_month
  title: {en: Pipeline by closing month, zh: 每月预计成交的在途商机}
  chart: true
  phrasings:
    en: "[how much] [how many] (<open deals> by (close | closing) month | deals closing by month)"
    zh: 每月 预计成交 [商机] [金额]
  needs: opportunities.expected_close_on
  columns:
    month: {en: Expected close, zh: 预计成交月份}
  due: true
  filters: *due
  sql: |
    SELECT STRFTIME('%Y-%m', o.expected_close_on) AS month, COUNT(*) AS deals, SUM(o.amount) AS amount,
           SUM(CASE WHEN o.amount IS NULL THEN l.list_price END) AS estimate
    FROM opportunities AS o
    LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE o.status = 'open' AND {filters}
    GROUP BY STRFTIME('%Y-%m', o.expected_close_on) ORDER BY 1
  totals: *open_totals
  answer: *open_answer
  nothing: *none_open
  notes: *open_notes

- id: weighted_pipeline
  title: {en: Weighted pipeline, zh: 加权在途金额}
  phrasings: {en: "[how much] weighted (<open deals> [by stage] | amount)", zh: 加权 管道}
  needs: opportunities.probability
  due: true
  filters: *due
  sql: |
    SELECT o.stage, COUNT(*) AS deals, SUM(o.amount) AS amount, SUM(o.amount * o.probability / 100) AS weighted
    FROM opportunities AS o WHERE o.status = 'open' AND {filters} GROUP BY o.stage ORDER BY o.stage
  totals: |
    SELECT COUNT(o.amount * o.probability) AS open_deals, SUM(o.amount * o.probability / 100) AS total_weighted,
           SUM(o.amount) AS total, COUNT(*) - COUNT(o.amount * o.probability) AS unweighted
    FROM opportunities AS o WHERE o.status = 'open' AND {filters}
  answer:
    en: "Weighted by the CRM's own probabilities, {whose} {total} of open deals{about} comes to **{total_weighted}**."
    zh: "{who}{about}在途金额为 {total}，按 CRM 中的赢单概率加权后为 **{total_weighted}**。"
  nothing:
    en: "{who} {has} no open deals{about} with an amount and a probability."
    zh: "{who}{about}没有同时记录了金额和赢单概率的在途商机。"
  notes:
    - en: "Left out, for lack of an amount or a probability: {unweighted:deal/deals}."
      zh: "有 {unweighted} 个商机缺少金额或赢单概率，未计入。"

- id: open_deals
  title: {en: Open deals, zh: 在途商机}
  example: {en: "Which deals do I have open?", zh: 我有哪些在途商机？}
  phrasings:
    en: ["[open] deals {stage}", "working on"]
    zh: 进行中的 商机
  needs: opportunities
  due: true
  filters: *due
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.product, o.stage, o.amount,
           CASE WHEN o.amount IS NULL THEN l.list_price END AS estimate, o.expected_close_on
    FROM opportunities AS o
    LEFT JOIN customers AS c ON c.id = o.customer_id
    LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE o.status = 'open' AND {filters}
    ORDER BY COALESCE(o.amount, l.list_price, 0) DESC, o.id
  totals: *open_totals
  answer: *open_answer
  nothing: *none_open
  notes: *open_notes

- id: biggest_open_deals
  title: {en: Biggest open deals, zh: 最大的在途商机}
  example: {en: "What are my 5 biggest open deals?", zh: 我最大的5个在途商机是哪些？}
  phrasings:
    en:
      - "<largest> (open deals | deals in pipeline) [by amount | by size] | <largest> deals {stage}"
      - "<largest> [open] deals [expected] (closing | close) [by amount | by size] {period}"
    zh: 金额最高的 在途商机
  starter: {rep: 5, manager: 6}
  needs: opportunities
  due: true
  filters: *due
  count: 10
  leader: [deal, amount]
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.product, o.stage, o.amount,
           CASE WHEN o.amount IS NULL THEN l.list_price END AS estimate, o.expected_close_on
    FROM opportunities AS o
    LEFT JOIN customers AS c ON c.id = o.customer_id
    LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE o.status = 'open' AND {filters}
    ORDER BY COALESCE(o.amount, l.list_price, 0) DESC, o.id LIMIT :count
  answer:
    en:
      - "{whose} biggest open deal{about} is **{deal}**, at {amount}."
      - "{whose} biggest open deal{about} is **{deal}**, at an estimated {estimate} (the list price, as it has no amount)."
      - "{whose} open deals{about} have no amount, so they are in no order of size."
    zh:
      - "{who}{about}最大的在途商机是 **{deal}**，金额 {amount}。"
      - "{who}{about}最大的在途商机是 **{deal}**，没有记录金额，按标价估算为 {estimate}。"
      - "{who}{about}的在途商机都没有金额，无法按大小排序。"
  nothing: *none_open

- id: oldest_open_deals
  title: {en: Oldest open deals, zh: 跟进最久的商机}
  phrasings:
    en: ["oldest (deals | <open deals>)"]
    zh: 最老的 商机
  needs: opportunities.opened_on
  due: true
  filters: *due
  count: 10
  leader: [deal, opened_on]
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.stage, o.amount, o.opened_on
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'open' AND o.opened_on IS NOT NULL AND {filters}
    ORDER BY o.opened_on, o.id LIMIT :count
  answer:
    en: "{whose} oldest open deal{about} is **{deal}**, open since {opened_on}."
    zh: "{who}{about}跟进最久的在途商机是 **{deal}**，创建于 {opened_on}。"
  nothing: {en: "{who} {has} no open deals{about} with an opening date.", zh: "{who}{about}没有带创建日期的在途商机。"}

- id: closing
  title: {en: Deals closing, zh: 预计成交的商机}
  example: {en: "What closes this month?", zh: 这个月有哪些商机预计成交？}
  phrasings:
    en: ["[how many] [how much] [deals | <open deals> | revenue] [expected] closing", "[open] deals close {period}"]
    zh: "[商机] 要成交 [金额]"
  starter: {rep: 2, manager: 3, admin: 4}
  needs: opportunities.expected_close_on
  filters: *due
  period: this month
  ahead: true
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.stage, o.amount, o.expected_close_on
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'open' AND o.expected_close_on IS NOT NULL AND {filters}
    ORDER BY o.expected_close_on, o.id
  totals: |
    SELECT COUNT(*) AS deals, SUM(o.amount) AS total, COUNT(*) - COUNT(o.amount) AS no_amount
    FROM opportunities AS o WHERE o.status = 'open' AND o.expected_close_on IS NOT NULL AND {filters}
  answer:
    en:
      - "{who} {has} **{deals:open deal/open deals}**{which} expected to close{when}, worth **{total}**."
      - "{who} {has} **{deals:open deal/open deals}**{which} expected to close{when}."
      - "{who} {has} **{deals:open deal/open deals}**{which} with an expected close date."
    zh:
      - "{who}{about}有 **{deals}** 个在途商机预计成交，金额 **{total}**。"
      - "{who}{about}有 **{deals}** 个在途商机预计成交。"
  nothing: {en: "{who} {has} no open deals expected to close{about}.", zh: "{who}{about}没有预计成交的在途商机。"}
  notes: &no_amount
    - {en: "No amount is recorded for {no_amount:deal/deals}.", zh: "有 {no_amount} 个商机没有记录金额。"}

- id: past_close_date
  title: {en: Overdue deals, zh: 逾期的商机}
  phrasings:
    en: "[how many] overdue (deals | <open deals>)"
    zh: 商机 过期
  needs: opportunities.expected_close_on
  filters: *open
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.stage, o.amount, o.expected_close_on
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'open' AND o.expected_close_on < :today AND {filters}
    ORDER BY o.expected_close_on, o.id
  totals: |
    SELECT COUNT(*) AS deals, SUM(o.amount) AS total, COUNT(*) - COUNT(o.amount) AS no_amount
    FROM opportunities AS o WHERE o.status = 'open' AND o.expected_close_on < :today AND {filters}
  answer:
    en:
      - "{who} {has} **{deals:open deal/open deals}**{about} past the expected close date, worth **{total}**."
      - "{who} {has} **{deals:open deal/open deals}**{about} past the expected close date."
    zh:
      - "{who}{about}有 **{deals}** 个在途商机已过预计成交日期，金额 **{total}**。"
      - "{who}{about}有 **{deals}** 个在途商机已过预计成交日期。"
  nothing:
    en: "{who} {has} no open deals{about} past the expected close date."
    zh: "{who}{about}没有已过预计成交日期的在途商机。"
  notes: *no_amount

- id: no_next_step
  title: {en: Deals with no next step, zh: 没有下一步的商机}
  phrasings:
    en: "[how many] (deals | <open deals>) without a next step"
    zh: 在途商机 缺少下一步
  needs: opportunities.next_step
  filters: *open
  # The last condition keeps a CRM that records no next steps at all from listing every deal.
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.stage, o.amount
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'open' AND COALESCE(o.next_step, '') = '' AND {filters}
      AND EXISTS (SELECT 1 FROM opportunities WHERE next_step IS NOT NULL)
    ORDER BY COALESCE(o.amount, 0) DESC, o.id
  totals: |
    SELECT COUNT(*) AS deals FROM opportunities AS o
    WHERE o.status = 'open' AND COALESCE(o.next_step, '') = '' AND {filters}
      AND EXISTS (SELECT 1 FROM opportunities WHERE next_step IS NOT NULL)
  answer:
    en: "{who} {has} **{deals:open deal/open deals}**{about} with no next step."
    zh: "{who}{about}有 **{deals}** 个在途商机没有下一步计划。"
  nothing: {en: "{who} {has} no open deals{about} that lack a next step.", zh: "{who}{about}没有缺少下一步计划的在途商机。"}

- id: new_deals
  title: {en: New deals, zh: 新增商机}
  example: {en: "How many new deals did I open this month?", zh: 我这个月新增了多少商机？}
  phrasings:
    en: "[how many] [how much] (deals | pipeline) opened"
    zh: 新建的 商机 [数量]
  needs: opportunities.opened_on
  filters: {person: o.owner_id, customer: o.customer_id, region: o.customer_id, product: o.product, period: o.opened_on}
  period: this month
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.product, o.stage, o.amount, o.opened_on
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.opened_on IS NOT NULL AND {filters}
    ORDER BY o.opened_on DESC, o.id
  totals: |
    SELECT COUNT(*) AS deals, CASE WHEN COUNT(*) = COUNT(NULLIF(o.amount, 0)) THEN SUM(o.amount) END AS total
    FROM opportunities AS o WHERE o.opened_on IS NOT NULL AND {filters}
  answer:
    en:
      - "{who} opened **{deals:deal/deals}**{about}, worth {total} at today's amounts, counting any since closed."
      - "{who} opened **{deals:deal/deals}**{about}."
    zh:
      - "{who}{about}新增了 **{deals}** 个商机（含此后已结单的），按当前金额共 {total}。"
      - "{who}{about}新增了 **{deals}** 个商机。"
  nothing: {en: "{who} opened no deals{about}.", zh: "{who}{about}没有新增商机。"}

- id: all_deals
  title: {en: All deals, zh: 全部商机}
  phrasings: {en: "how many deals", zh: 商机 数量}
  needs: opportunities
  filters: {person: o.owner_id, customer: o.customer_id, region: o.customer_id, product: o.product, period: o.dated_on}
  past: closed_deals
  future: closing
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, o.product, o.stage, o.amount,
           CASE WHEN o.status = 'open' THEN o.expected_close_on END AS expected_close_on, o.closed_on
    FROM {dated_deals} AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE {filters}
    ORDER BY CASE WHEN o.status = 'open' THEN 0 ELSE 1 END, o.closed_on DESC, o.id
  totals: |
    SELECT COUNT(*) AS deals, COUNT(CASE WHEN o.status = 'open' THEN 1 END) AS open_deals,
           COUNT(CASE WHEN o.status = 'won' THEN 1 END) AS won, COUNT(CASE WHEN o.status = 'lost' THEN 1 END) AS lost
    FROM {dated_deals} AS o WHERE {filters}
  answer:
    en: "{who} {has} **{deals:deal/deals}**{about}: {open_deals} open, {won} won and {lost} lost."
    zh: "{who}{about}共有 **{deals}** 个商机：在途 {open_deals} 个，赢单 {won} 个，丢单 {lost} 个。"
  nothing: {en: "{who} {has} no deals{about}.", zh: "{who}{about}没有商机。"}
