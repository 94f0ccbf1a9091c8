# One customer, deal or person at a glance, and the lists around them.
- id: customer_at_a_glance
  title: {en: Customer at a glance, zh: 客户概览}
  example: {en: "Tell me about {customer}", zh: "{customer}的情况怎么样？"}
  phrasings: {en: "[open | who] [at a glance]", zh: "[打开] 怎么样"}
  starter: {rep: 8, manager: 8}
  filters: {customer: c.id}
  requires: customer
  show: customer card
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, p.name AS rep, o.product, o.stage, o.amount, o.expected_close_on
    FROM customers AS c
    JOIN opportunities AS o ON o.customer_id = c.id
    LEFT JOIN people AS p ON p.id = o.owner_id
    WHERE o.status = 'open' AND {filters}
    ORDER BY COALESCE(o.amount, 0) DESC, o.id
  totals: |
    SELECT c.name AS customer, c.industry,
           COUNT(CASE WHEN o.status = 'open' THEN 1 END) AS open_deals,
           SUM(CASE WHEN o.status = 'open' THEN o.amount END) AS open_amount,
           SUM(CASE WHEN o.status = 'open' AND o.amount IS NULL THEN l.list_price END) AS estimate,
           COUNT(CASE WHEN o.status = 'open' AND o.amount IS NULL THEN 1 END) AS no_amount,
           COUNT(CASE WHEN o.status = 'won' THEN 1 END) AS won,
           SUM(CASE WHEN o.status = 'won' THEN o.amount END) AS revenue,
           COUNT(CASE WHEN o.status = 'lost' THEN 1 END) AS lost,
           MAX(CASE WHEN o.status = 'won' THEN o.closed_on END) AS last_won
    FROM customers AS c
    LEFT JOIN opportunities AS o ON o.customer_id = c.id
    LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE {filters}
    GROUP BY c.id, c.name, c.industry
  answer:
    en:
      - "{who} {has} {open_deals:open deal/open deals} with **{customer}** and {has} won {revenue} there over all time."
      - "{who} {has} {open_deals:open deal/open deals} with **{customer}** and {has} won {won:deal/deals} there."
    zh:
      - "{who}在 **{customer}** 有 {open_deals} 个在途商机，至今赢单 {revenue}。"
      - "{who}在 **{customer}** 有 {open_deals} 个在途商机，至今赢单 {won} 个。"
  notes:
    - en: "No amount is recorded for {no_amount:open deal/open deals}."
      zh: "有 {no_amount} 个在途商机没有记录金额。"

- id: deal_at_a_glance
  title: {en: Deal at a glance, zh: 商机详情}
  phrasings:
    en: "[open] [deal] [at a glance] | [deal] (stage | amount | next step | when [expected] (close | closing))"
    zh: 进展 怎么样
  filters: {opportunity: o.id}
  requires: opportunity
  show: deal card
  sql: |
    SELECT o.id AS opportunity_id, o.name AS deal, c.name AS customer, p.name AS rep,
           o.product, o.stage, o.status,
           CASE WHEN o.status <> 'lost' OR o.amount <> 0 THEN o.amount END AS amount,
           CASE WHEN o.status = 'open' AND o.amount IS NULL THEN l.list_price END AS estimate,
           o.opened_on, o.expected_close_on, o.closed_on
    FROM opportunities AS o
    LEFT JOIN customers AS c ON c.id = o.customer_id
    LEFT JOIN people AS p ON p.id = o.owner_id
    LEFT JOIN {list_prices} AS l ON l.name = o.product
    WHERE {filters}
  answer:
    en:
      - "**{deal}** is {status}, at {amount}."
      - "**{deal}** is {status}. It has no amount; the estimate at list price is {estimate}."
      - "**{deal}** is {status}, with no amount recorded."
    zh:
      - "**{deal}** {status}，金额 {amount}。"
      - "**{deal}** {status}，没有记录金额，按标价估算为 {estimate}。"
      - "**{deal}** {status}，没有记录金额。"

- id: deal_dimensions
  title: {en: Deal dimensions, zh: 商机维度}
  phrasings: {en: "[deal] dimension [scores]", zh: 维度 评分}
  needs: deal_dimensions
  filters: {opportunity: d.opportunity_id}
  requires: opportunity
  sql: |
    SELECT dimension, score, assessed_on, evidence
    FROM (
      SELECT d.dimension, d.score, d.assessed_on, d.evidence,
             ROW_NUMBER() OVER (PARTITION BY d.dimension ORDER BY d.assessed_on DESC, d.id DESC) AS newest
      FROM deal_dimensions AS d WHERE {filters}
    ) AS assessed
    WHERE newest = 1 ORDER BY score, dimension
  answer:
    en: "The weakest dimension{about} is **{dimension}**, last scored {score}."
    zh: "最弱的维度{about}是 **{dimension}**，最近一次评分为 {score}。"
  nothing: {en: "No dimension has been scored{about}.", zh: "还没有维度评分{about}。"}

- id: scorecard
  title: {en: Performance, zh: 表现概览}
  example: {en: "How am I doing this year?", zh: 我今年表现怎么样？}
  phrasings: {en: "{person}", zh: 表现 怎么样}
  needs: opportunities
  filters: {person: o.owner_id, period: o.closed_on}
  show: sentence
  sql: |
    SELECT COUNT(*) AS closed, COUNT(CASE WHEN o.status = 'won' THEN 1 END) AS won,
           SUM(CASE WHEN o.status = 'won' THEN o.amount END) AS revenue,
           COUNT(CASE WHEN o.status = 'lost' THEN 1 END) AS lost,
           100.0 * COUNT(CASE WHEN o.status = 'won' THEN 1 END) / NULLIF(COUNT(*), 0) AS win_rate
    FROM opportunities AS o WHERE o.status IN ('won', 'lost') AND {filters}
  answer:
    en:
      - "{who} won **{revenue}**{about}, from {won:deal/deals}, and lost {lost}: a win rate of **{win_rate}**."
      - "{who} won {won:deal/deals}{about} and lost {lost}: a win rate of **{win_rate}**."
    zh:
      - "{who}{about}赢单 {won} 个，共 **{revenue}**；丢单 {lost} 个，赢率 **{win_rate}**。"
      - "{who}{about}赢单 {won} 个，丢单 {lost} 个，赢率 **{win_rate}**。"
  nothing: {en: "{who} closed no deals{about}.", zh: "{who}{about}没有结单的商机。"}

- id: contacts
  title: {en: Contacts, zh: 联系人}
  example: {en: "Who are the contacts at {customer}?", zh: "{customer}有哪些联系人？"}
  phrasings: {en: "[who | how many] contacts | who cfo", zh: 联系人 是谁}
  needs: contacts
  filters: &at_customer {customer: k.customer_id}
  requires: customer
  sql: |
    SELECT k.name AS contact, k.title, k.email, k.phone FROM contacts AS k WHERE {filters}
    ORDER BY CASE WHEN k.is_decision_maker THEN 0 ELSE 1 END, k.name
  totals: SELECT COUNT(*) AS contacts FROM contacts AS k WHERE {filters}
  answer:
    en: "{who} {has} **{contacts:contact/contacts}**{about}."
    zh: "CRM 中有 **{contacts}** 位联系人{about}。"
  nothing: {en: "The CRM has no contacts{about}.", zh: "CRM 中没有联系人{about}。"}

- id: decision_makers
  title: {en: Decision makers, zh: 决策人}
  phrasings: {en: "who decision maker", zh: 决策人 是谁}
  needs: contacts.is_decision_maker
  filters: *at_customer
  requires: customer
  sql: |
    SELECT k.name AS contact, k.title, k.email, k.phone FROM contacts AS k
    WHERE k.is_decision_maker AND {filters} ORDER BY k.name
  answer:
    en: "**{contact}** is marked as a decision maker{about}."
    zh: "**{contact}** 被标记为决策人{about}。"
  nothing: {en: "No contact is marked as a decision maker{about}.", zh: "没有联系人被标记为决策人{about}。"}

- id: price_list
  title: {en: Price list, zh: 产品价格}
  phrasings: {en: "[how much] [product] prices", zh: 价目表}
  needs: products
  filters: {product: p.name}
  sql: |
    SELECT p.name AS product, p.list_price FROM products AS p
    WHERE p.list_price IS NOT NULL AND {filters} ORDER BY p.name
  totals: |
    SELECT COUNT(*) AS products, CASE WHEN COUNT(*) = 1 THEN MAX(p.list_price) END AS amount
    FROM products AS p WHERE p.list_price IS NOT NULL AND {filters}
  answer:
    en: ["The list price of {product} is **{amount}**.", "There are list prices for **{products:product/products}**."]
    zh: ["{product} 的标价是 **{amount}**。", "共有 **{products}** 个产品有标价。"]
  nothing: {en: "The CRM has no list price{about}.", zh: "CRM 中没有标价{about}。"}

- id: orders
  title: {en: Orders, zh: 订单}
  example: {en: "What orders did I get this month?", zh: 我这个月有哪些订单？}
  phrasings: {en: "[how many] [how much] orders", zh: "订单 (金额 | 数量)"}
  needs: orders
  filters: &ordered {person: r.owner_id, customer: r.customer_id, product: r.product, period: r.ordered_on}
  sql: |
    SELECT r.ordered_on, r.customer_id, c.name AS customer, r.product, r.quantity, r.amount, r.status,
           r.id AS order_id
    FROM orders AS r LEFT JOIN customers AS c ON c.id = r.customer_id
    WHERE {filters} ORDER BY r.ordered_on DESC, r.id
  totals: |
    SELECT COUNT(*) AS orders, COUNT(CASE WHEN r.status IN ('returned', 'cancelled') THEN 1 END) AS void_orders,
           SUM(CASE WHEN r.status IN ('returned', 'cancelled') THEN NULL ELSE r.amount END) AS total
    FROM orders AS r WHERE {filters}
  answer:
    en: ["{who} took **{orders:order/orders}**{about}, worth **{total}**.", "{who} took **{orders:order/orders}**{about}."]
    zh: ["{who}{about}有 **{orders}** 个订单，金额 **{total}**。", "{who}{about}有 **{orders}** 个订单。"]
  nothing: &no_orders {en: "{who} took no orders{about}.", zh: "{who}{about}没有订单。"}
  notes:
    - en: "Counted, but left out of the amount: {void_orders:order/orders} returned or cancelled."
      zh: "其中 {void_orders} 个订单已退货或取消，未计入金额。"

- id: recent_orders
  title: {en: Recent orders, zh: 最近的订单}
  phrasings: {en: "when last order", zh: 上次 什么时候 下单}
  needs: orders
  filters: *ordered
  latest: true
  count: 10
  sql: |
    SELECT r.ordered_on, r.customer_id, c.name AS customer, r.product, r.quantity, r.amount, r.status,
           r.id AS order_id
    FROM orders AS r LEFT JOIN customers AS c ON c.id = r.customer_id
    WHERE {filters} ORDER BY r.ordered_on DESC, r.id LIMIT :count
  answer:
    en: "{whose} latest order{about} was placed on **{ordered_on}**."
    zh: "{who}{about}最近一个订单的下单日期是 **{ordered_on}**。"
  nothing: *no_orders
