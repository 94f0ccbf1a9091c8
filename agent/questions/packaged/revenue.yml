# Won deals, grouped. A deal with no customer, product or owner gets a row with that cell empty.
- id: revenue_by_product
  title: {en: Revenue by product, zh: 各产品业绩}
  chart: true
  example: {en: "What's my revenue by product this year?", zh: 我今年各产品的业绩是多少？}
  phrasings: {en: "(<revenue> | how many won deals) by product", zh: 产品 销售额}
  starter: {admin: 5}
  needs: opportunities
  filters: &closed
    {person: o.owner_id, region: o.customer_id, customer: o.customer_id, product: o.product, period: o.closed_on}
  future: pipeline_by_product
  leader: [product, revenue]
  sql: |
    SELECT o.product, COUNT(*) AS deals, SUM(o.amount) AS revenue
    FROM opportunities AS o WHERE o.status = 'won' AND {filters}
    GROUP BY o.product ORDER BY COALESCE(SUM(o.amount), 0) DESC, o.product
  totals: &totals |
    SELECT COUNT(*) AS won, SUM(o.amount) AS total, COUNT(*) - COUNT(o.amount) AS no_amount
    FROM opportunities AS o WHERE o.status = 'won' AND {filters}
  answer:
    en:
      - "**{product}** leads with **{revenue}** of the {total} that {who} won{about}."
      - &won_en "{who} won **{total}**{about}, from {won:deal/deals}."
      - &count_en "{who} won **{won:deal/deals}**{about}."
    zh:
      - "{who}{about}共赢单 {total}，其中 **{product}** 最高，为 **{revenue}**。"
      - &won_zh "{who}{about}赢单 {won} 个，共 **{total}**。"
      - &count_zh "{who}{about}赢单 **{won}** 个。"
  nothing: &none_won {en: "{who} won no deals{about}.", zh: "{who}{about}没有赢单。"}
  notes:
    - &no_amount {en: "No amount is recorded for {no_amount:deal/deals}.", zh: "有 {no_amount} 个商机没有记录金额。"}

- id: top_products
  title: {en: Top products, zh: 最畅销的产品}
  phrasings:
    en: ["(top | ranking) products [by amount]", "(<best>) products (revenue [made] | won amount)", "products sell (best | most)"]
    zh: 销售额最高的 产品
  needs: opportunities
  filters: {person: o.owner_id, region: o.customer_id, customer: o.customer_id, period: o.closed_on}
  count: 10
  future: pipeline_by_product
  leader: [product, revenue]
  sql: |
    SELECT o.product, COUNT(*) AS deals, SUM(o.amount) AS revenue
    FROM opportunities AS o WHERE o.status = 'won' AND o.product IS NOT NULL AND {filters}
    GROUP BY o.product ORDER BY COALESCE(SUM(o.amount), 0) DESC, o.product LIMIT :count
  answer:
    en: "By amount won, {whose} top product{about} is **{product}**, with **{revenue}** from {deals:deal/deals}."
    zh: "按赢单金额，{who}{about}排第一的产品是 **{product}**：{deals} 个赢单，共 **{revenue}**。"
  nothing: {en: "{who} won no deals{about} that name a product.", zh: "{who}{about}没有记录了产品的赢单。"}

- id: revenue_by_customer
  title: {en: Revenue by customer, zh: 各客户业绩}
  phrasings: {en: "<revenue> by customer", zh: 客户 销售额}
  needs: opportunities
  filters: &any_customer {person: o.owner_id, region: o.customer_id, product: o.product, period: o.closed_on}
  future: pipeline_by_customer
  leader: [customer, revenue]
  sql: |
    SELECT o.customer_id, c.name AS customer, COUNT(*) AS deals, SUM(o.amount) AS revenue
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'won' AND {filters}
    GROUP BY o.customer_id, c.name ORDER BY COALESCE(SUM(o.amount), 0) DESC, c.name
  totals: *totals
  answer:
    en: ["**{customer}** leads with **{revenue}** of the {total} that {who} won{about}.", *won_en, *count_en]
    zh: ["{who}{about}共赢单 {total}，其中 **{customer}** 最高，为 **{revenue}**。", *won_zh, *count_zh]
  nothing: *none_won
  notes: [*no_amount]

- id: top_customers
  title: {en: Top customers, zh: 最大的客户}
  example: {en: "Who are my top 5 customers this year?", zh: 我今年的前5大客户是谁？}
  phrasings:
    en:
      - "[who] (top | biggest [top] | ranking [top]) customers [by amount]"
      - "[who] (<best>) customers (revenue [made] [won] [amount] | won [amount])"
      - "whom (won [amount] | revenue [made]) most"
    zh: 贡献最多的 客户
  starter: {rep: 6, admin: 6}
  needs: opportunities
  filters: *any_customer
  count: 10
  future: pipeline_by_customer
  leader: [customer, revenue]
  sql: |
    SELECT c.id AS customer_id, c.name AS customer, COUNT(*) AS deals, SUM(o.amount) AS revenue
    FROM opportunities AS o JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'won' AND {filters}
    GROUP BY c.id, c.name ORDER BY COALESCE(SUM(o.amount), 0) DESC, c.name LIMIT :count
  totals: |
    SELECT COUNT(*) AS won, SUM(o.amount) AS total, COUNT(*) - COUNT(o.customer_id) AS no_customer
    FROM opportunities AS o WHERE o.status = 'won' AND {filters}
  answer:
    en: ["{whose} top customer{about} is **{customer}**, with **{revenue}** of the {total} won.", *won_en, *count_en]
    zh: ["{who}{about}最大的客户是 **{customer}**，赢单 **{revenue}**，全部赢单共 {total}。", *won_zh, *count_zh]
  nothing: *none_won
  notes:
    - en: "In the total but not in the list, for lack of a customer: {no_customer:deal/deals}."
      zh: "有 {no_customer} 个赢单没有客户，已计入总额，但不在榜单中。"

- id: revenue_by_industry
  title: {en: Revenue by industry, zh: 各行业业绩}
  chart: true
  phrasings:
    en: ["[<best>] (revenue [made | won] | won) [amount] by industry", "won deals by industry", "top industries"]
    zh: 行业 销售额
  needs: opportunities
  filters: *any_customer
  leader: [industry, revenue]
  sql: |
    SELECT c.industry, COUNT(*) AS deals, SUM(o.amount) AS revenue
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'won' AND {filters}
    GROUP BY c.industry ORDER BY COALESCE(SUM(o.amount), 0) DESC, c.industry
  totals: |
    SELECT COUNT(*) AS won, SUM(o.amount) AS total, COUNT(*) - COUNT(o.amount) AS no_amount,
           COUNT(*) - COUNT(c.industry) AS no_industry
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'won' AND {filters}
  answer:
    en: ["The top industry is **{industry}**, with **{revenue}** of the {total} that {who} won{about}.", *won_en, *count_en]
    zh: ["{who}{about}共赢单 {total}，其中 **{industry}** 行业最高，为 **{revenue}**。", *won_zh, *count_zh]
  nothing: *none_won
  notes:
    - *no_amount
    - {en: "No industry is recorded for {no_industry:deal/deals}.", zh: "有 {no_industry} 个商机没有行业信息。"}

- id: revenue_by_region
  title: {en: Revenue by region, zh: 各区域业绩}
  chart: true
  phrasings:
    en: ["[<best>] (revenue [made | won] | won) [amount] by region", "won deals by region", "(top | ranking) regions"]
    zh: 区域 销售额
  needs: opportunities
  filters: *any_customer
  future: pipeline_by_region
  leader: [region, revenue]
  sql: |
    SELECT c.region, COUNT(*) AS deals, SUM(o.amount) AS revenue
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status = 'won' AND {filters}
    GROUP BY c.region ORDER BY COALESCE(SUM(o.amount), 0) DESC, c.region
  totals: *totals
  answer:
    en: ["Customers in **{region}** lead with **{revenue}** of the {total} that {who} won{about}.", *won_en, *count_en]
    zh: ["{who}{about}共赢单 {total}，按客户所在区域，**{region}** 最高，为 **{revenue}**。", *won_zh, *count_zh]
  nothing: *none_won
  notes: [*no_amount]

- id: revenue_by_month
  title: {en: Revenue by month, zh: 每月业绩}
  chart: true
  example: {en: "What's my revenue by month this year?", zh: 我今年每个月的业绩是多少？}
  phrasings: {en: "[how many] <revenue> (by month [trend] | trend)", zh: 销售额 趋势}
  needs: opportunities
  filters: *closed
  future: pipeline_by_month
  sql: |
    SELECT STRFTIME('%Y-%m', o.closed_on) AS month, COUNT(*) AS deals, SUM(o.amount) AS revenue
    FROM opportunities AS o WHERE o.status = 'won' AND {filters}
    GROUP BY STRFTIME('%Y-%m', o.closed_on) ORDER BY month
  totals: *totals
  answer: &over_time {en: [*won_en, *count_en], zh: [*won_zh, *count_zh]}
  nothing: *none_won
  notes: [*no_amount]

- id: best_month
  title: {en: Best month, zh: 业绩最好的月份}
  phrasings: {en: "(top | biggest) month | (<best>) (revenue | won [amount]) month", zh: 销售额最高的 月份}
  needs: opportunities
  filters: *closed
  leader: [month, revenue]
  sql: |
    SELECT STRFTIME('%Y-%m', o.closed_on) AS month, COUNT(*) AS deals, SUM(o.amount) AS revenue
    FROM opportunities AS o WHERE o.status = 'won' AND o.closed_on IS NOT NULL AND {filters}
    GROUP BY STRFTIME('%Y-%m', o.closed_on) ORDER BY COALESCE(SUM(o.amount), 0) DESC, month
  answer:
    en: "{whose} best month{about} is **{month}**, with **{revenue}** from {deals:deal/deals}."
    zh: "{who}{about}业绩最好的月份是 **{month}**：{deals} 个赢单，共 **{revenue}**。"
  nothing: *none_won

- id: revenue_by_quarter
  title: {en: Revenue by quarter, zh: 各季度业绩}
  chart: true
  phrasings: {en: "[how many] <revenue> by quarter [trend]", zh: 季度 销售额}
  needs: opportunities
  filters: *closed
  sql: |
    WITH dated AS (
      SELECT o.amount,
             EXTRACT(YEAR FROM o.closed_on)
               + CASE WHEN :fiscal_year_starts BETWEEN 2 AND EXTRACT(MONTH FROM o.closed_on)
                      THEN 1 ELSE 0 END AS year,
             (EXTRACT(MONTH FROM o.closed_on) + 12 - :fiscal_year_starts) % 12 AS months_in
      FROM opportunities AS o WHERE o.status = 'won' AND {filters}
    ), quartered AS (
      SELECT amount, year,
             CASE WHEN months_in < 3 THEN 'Q1' WHEN months_in < 6 THEN 'Q2'
                  WHEN months_in < 9 THEN 'Q3' WHEN months_in < 12 THEN 'Q4' END AS quarter
      FROM dated
    )
    SELECT year, quarter, COUNT(*) AS deals, SUM(amount) AS revenue
    FROM quartered GROUP BY year, quarter ORDER BY year, quarter
  totals: *totals
  answer: *over_time
  nothing: *none_won
  notes: [*no_amount]

- id: revenue_by_year
  title: {en: Revenue by year, zh: 历年业绩}
  chart: true
  phrasings: {en: "[how many] <revenue> by year [trend]", zh: 每年 销售额}
  columns:
    year: {en: Calendar year, zh: 自然年}
  needs: opportunities
  filters: *closed
  sql: |
    SELECT EXTRACT(YEAR FROM o.closed_on) AS year, COUNT(*) AS deals, SUM(o.amount) AS revenue
    FROM opportunities AS o WHERE o.status = 'won' AND {filters}
    GROUP BY EXTRACT(YEAR FROM o.closed_on) ORDER BY year
  totals: *totals
  answer: *over_time
  nothing: *none_won
  notes: [*no_amount]

- id: ranking
  title: {en: Team ranking, zh: 团队排名}
  chart: true
  example: {en: "What's my team's ranking this quarter?", zh: 我的团队本季度排名如何？}
  phrasings:
    en:
      - "ranking [top] [reps] [revenue [won] | won [amount] | amount]"
      - "<revenue> by rep | top reps [by amount] | rep performance"
      - "who top [rep] | who (top | highest) rep performance"
      - "(who [rep] | rep) (top | highest | most) (revenue [made | won | closed] [amount] | won [amount] | closed)"
    zh: ["销售 业绩 排行榜", "谁的 业绩 最好"]
  starter: {manager: 2, admin: 3}
  alone: won_total
  needs: opportunities
  filters: *closed
  count: 1000
  future: pipeline_by_rep
  leader: [rep, revenue]
  sql: |
    SELECT RANK() OVER (ORDER BY COALESCE(SUM(o.amount), 0) DESC) AS place, o.owner_id, p.name AS rep,
           COUNT(*) AS deals, SUM(o.amount) AS revenue
    FROM opportunities AS o LEFT JOIN people AS p ON p.id = o.owner_id
    WHERE o.status = 'won' AND {filters}
    GROUP BY o.owner_id, p.name ORDER BY place, p.name LIMIT :count
  totals: *totals
  answer:
    en: ["**{rep}** leads with **{revenue}** of the {total} that {who} won{about}.", *won_en, *count_en]
    zh: ["{who}{about}共赢单 {total}，**{rep}** 以 **{revenue}** 排名第一。", *won_zh, *count_zh]
  nothing: *none_won
  notes:
    - *no_amount
    - &only_winners {en: Only those who won a deal are listed., zh: 榜单只列出有赢单的人。}

- id: ranking_by_deals
  title: {en: Ranking by deals won, zh: 赢单数量排名}
  phrasings:
    en:
      - "(who [rep] | rep) (most | top | highest) (won | closed) (deals [number] | number)"
      - "ranking [reps] won number [deals] | (ranking | top) reps [number of] deals won"
    zh: 谁 赢的 单 最多
  alone: won_total
  needs: opportunities
  filters: *closed
  count: 1000
  leader: [rep, deals]
  sql: |
    SELECT RANK() OVER (ORDER BY COUNT(*) DESC) AS place, o.owner_id, p.name AS rep,
           COUNT(*) AS deals, SUM(o.amount) AS revenue
    FROM opportunities AS o LEFT JOIN people AS p ON p.id = o.owner_id
    WHERE o.status = 'won' AND {filters}
    GROUP BY o.owner_id, p.name ORDER BY place, p.name LIMIT :count
  totals: *totals
  answer:
    en: ["**{rep}** leads with **{deals}** of the {won:deal/deals} that {who} won{about}.", *count_en]
    zh: ["{who}{about}共赢单 {won} 个，**{rep}** 以 **{deals}** 个排名第一。", *count_zh]
  nothing: *none_won
  notes: [*only_winners]

- id: revenue_by_team
  title: {en: Revenue by team, zh: 各团队业绩}
  chart: true
  phrasings:
    en: ["<revenue> by team", "(top | ranking) teams", "teams (<best>) (revenue | won)"]
    zh: 各团队 排名
  alone: won_total
  needs: opportunities
  filters: *closed
  future: pipeline_by_team
  leader: [team, revenue]
  sql: |
    SELECT COALESCE(p.team, m.team, m.name) AS team, COUNT(*) AS deals, SUM(o.amount) AS revenue
    FROM opportunities AS o
    LEFT JOIN people AS p ON p.id = o.owner_id
    LEFT JOIN people AS m ON m.id = CASE WHEN p.role = 'manager' THEN p.id ELSE p.manager_id END
    WHERE o.status = 'won' AND {filters}
    GROUP BY COALESCE(p.team, m.team, m.name) ORDER BY COALESCE(SUM(o.amount), 0) DESC, 1
  totals: *totals
  answer:
    en: ["The top team is **{team}**, with **{revenue}** of the {total} that {who} won{about}.", *won_en, *count_en]
    zh: ["{who}{about}共赢单 {total}，最高的团队是 **{team}**，为 **{revenue}**。", *won_zh, *count_zh]
  nothing: *none_won
  notes: [*no_amount]
