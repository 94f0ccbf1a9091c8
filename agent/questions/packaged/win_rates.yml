# Won divided by won plus lost, by count. Open deals are left out.
- id: win_rate
  title: {en: Win rate, zh: 赢率}
  example: {en: "What's my win rate this year?", zh: 我今年的赢率是多少？}
  phrasings:
    en: ["[average] [deals] win rate", "percentage of [closed] deals won"]
    zh: 赢单率 有多少
  starter: {rep: 4, manager: 5, admin: 4}
  needs: opportunities
  filters: &closed
    {person: o.owner_id, region: o.customer_id, customer: o.customer_id, product: o.product, period: o.closed_on}
  show: sentence
  sql: &overall |
    SELECT COUNT(*) AS closed, COUNT(CASE WHEN o.status = 'won' THEN 1 END) AS total_won,
           100.0 * COUNT(CASE WHEN o.status = 'won' THEN 1 END) / NULLIF(COUNT(*), 0) AS overall_rate
    FROM opportunities AS o WHERE o.status IN ('won', 'lost') AND {filters}
  answer: &answer
    en: &overall_en "{whose} win rate{about} is **{overall_rate}**: {total_won} won of {closed:closed deal/closed deals}."
    zh: &overall_zh "{who}{about}的赢率为 **{overall_rate}**：结单 {closed} 个，赢单 {total_won} 个。"
  nothing: &none_closed
    en: "{who} closed no deals{about}, so there is no win rate."
    zh: "{who}{about}没有结单的商机，无法计算赢率。"

- id: win_rate_by_product
  title: {en: Win rate by product, zh: 各产品赢率}
  chart: true
  phrasings:
    en: "[top | highest | ranking] win rate by product"
    zh: 赢率最高的 产品
  needs: opportunities
  filters: *closed
  leader: [product, win_rate]
  sql: |
    SELECT o.product,
           COUNT(CASE WHEN o.status = 'won' THEN 1 END) AS won,
           COUNT(CASE WHEN o.status = 'lost' THEN 1 END) AS lost,
           100.0 * COUNT(CASE WHEN o.status = 'won' THEN 1 END) / COUNT(*) AS win_rate
    FROM opportunities AS o
    WHERE o.status IN ('won', 'lost') AND {filters}
    GROUP BY o.product ORDER BY win_rate DESC, won DESC, o.product
  totals: *overall
  answer:
    en:
      - "{whose} win rate{about} is {overall_rate}. The highest is **{product}**, at **{win_rate}** ({won} won, {lost} lost)."
      - *overall_en
    zh:
      - "{who}{about}的赢率为 {overall_rate}，最高的是 **{product}**，为 **{win_rate}**（赢 {won} 个，丢 {lost} 个）。"
      - *overall_zh
  nothing: *none_closed

- id: win_rate_by_rep
  title: {en: Win rate by rep, zh: 各销售赢率}
  chart: true
  phrasings:
    en: ["[top | highest | ranking] win rate by rep", "who (top | highest) win rate | win rate ranking"]
    zh: 赢率最高的 销售
  alone: win_rate
  needs: opportunities
  filters: *closed
  leader: [rep, win_rate]
  sql: |
    SELECT o.owner_id, p.name AS rep,
           COUNT(CASE WHEN o.status = 'won' THEN 1 END) AS won,
           COUNT(CASE WHEN o.status = 'lost' THEN 1 END) AS lost,
           100.0 * COUNT(CASE WHEN o.status = 'won' THEN 1 END) / COUNT(*) AS win_rate
    FROM opportunities AS o LEFT JOIN people AS p ON p.id = o.owner_id
    WHERE o.status IN ('won', 'lost') AND {filters}
    GROUP BY o.owner_id, p.name ORDER BY win_rate DESC, won DESC, p.name
  totals: *overall
  answer:
    en:
      - "{whose} win rate{about} is {overall_rate}. The highest is **{rep}**, at **{win_rate}** ({won} won, {lost} lost)."
      - *overall_en
    zh:
      - "{who}{about}的赢率为 {overall_rate}，最高的是 **{rep}**，为 **{win_rate}**（赢 {won} 个，丢 {lost} 个）。"
      - *overall_zh
  nothing: *none_closed

- id: win_rate_by_customer
  title: {en: Win rate by customer, zh: 各客户赢率}
  phrasings:
    en: "[top | highest | ranking] win rate by customer"
    zh: 赢率最高的 客户
  needs: opportunities
  filters: *closed
  leader: [customer, win_rate]
  sql: |
    SELECT o.customer_id, c.name AS customer,
           COUNT(CASE WHEN o.status = 'won' THEN 1 END) AS won,
           COUNT(CASE WHEN o.status = 'lost' THEN 1 END) AS lost,
           100.0 * COUNT(CASE WHEN o.status = 'won' THEN 1 END) / COUNT(*) AS win_rate
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status IN ('won', 'lost') AND {filters}
    GROUP BY o.customer_id, c.name ORDER BY win_rate DESC, won DESC, c.name
  totals: *overall
  answer:
    en:
      - "{whose} win rate{about} is {overall_rate}. The highest is **{customer}**, at **{win_rate}** ({won} won, {lost} lost)."
      - *overall_en
    zh:
      - "{who}{about}的赢率为 {overall_rate}，最高的是 **{customer}**，为 **{win_rate}**（赢 {won} 个，丢 {lost} 个）。"
      - *overall_zh
  nothing: *none_closed

- id: win_rate_by_industry
  title: {en: Win rate by industry, zh: 各行业赢率}
  chart: true
  phrasings:
    en: "[top | highest | ranking] win rate by industry"
    zh: 赢率最高的 行业
  needs: opportunities
  filters: *closed
  leader: [industry, win_rate]
  sql: |
    SELECT c.industry,
           COUNT(CASE WHEN o.status = 'won' THEN 1 END) AS won,
           COUNT(CASE WHEN o.status = 'lost' THEN 1 END) AS lost,
           100.0 * COUNT(CASE WHEN o.status = 'won' THEN 1 END) / COUNT(*) AS win_rate
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status IN ('won', 'lost') AND {filters}
    GROUP BY c.industry ORDER BY win_rate DESC, won DESC, c.industry
  totals: *overall
  answer:
    en:
      - "{whose} win rate{about} is {overall_rate}. The highest is **{industry}**, at **{win_rate}** ({won} won, {lost} lost)."
      - *overall_en
    zh:
      - "{who}{about}的赢率为 {overall_rate}，最高的是 **{industry}**，为 **{win_rate}**（赢 {won} 个，丢 {lost} 个）。"
      - *overall_zh
  nothing: *none_closed

- id: win_rate_by_region
  title: {en: Win rate by region, zh: 各区域赢率}
  chart: true
  phrasings:
    en: "[top | highest | ranking] win rate by region"
    zh: 赢率最高的 区域
  needs: opportunities
  filters: *closed
  leader: [region, win_rate]
  sql: |
    SELECT c.region,
           COUNT(CASE WHEN o.status = 'won' THEN 1 END) AS won,
           COUNT(CASE WHEN o.status = 'lost' THEN 1 END) AS lost,
           100.0 * COUNT(CASE WHEN o.status = 'won' THEN 1 END) / COUNT(*) AS win_rate
    FROM opportunities AS o LEFT JOIN customers AS c ON c.id = o.customer_id
    WHERE o.status IN ('won', 'lost') AND {filters}
    GROUP BY c.region ORDER BY win_rate DESC, won DESC, c.region
  totals: *overall
  answer:
    en:
      - "{whose} win rate{about} is {overall_rate}. The highest is with customers in **{region}**, at **{win_rate}** ({won} won, {lost} lost)."
      - *overall_en
    zh:
      - "{who}{about}的赢率为 {overall_rate}，最高的是 **{region}**，为 **{win_rate}**（赢 {won} 个，丢 {lost} 个）。"
      - *overall_zh
  nothing: *none_closed

- id: win_rate_by_team
  title: {en: Win rate by team, zh: 各团队赢率}
  chart: true
  phrasings:
    en: "[top | highest | ranking] win rate by team"
    zh: 赢率最高的 各团队
  alone: win_rate
  needs: opportunities
  filters: *closed
  leader: [team, win_rate]
  sql: |
    SELECT COALESCE(p.team, m.team, m.name) AS team,
           COUNT(CASE WHEN o.status = 'won' THEN 1 END) AS won,
           COUNT(CASE WHEN o.status = 'lost' THEN 1 END) AS lost,
           100.0 * COUNT(CASE WHEN o.status = 'won' THEN 1 END) / COUNT(*) AS win_rate
    FROM opportunities AS o
    LEFT JOIN people AS p ON p.id = o.owner_id
    LEFT JOIN people AS m ON m.id = CASE WHEN p.role = 'manager' THEN p.id ELSE p.manager_id END
    WHERE o.status IN ('won', 'lost') AND {filters}
    GROUP BY COALESCE(p.team, m.team, m.name) ORDER BY win_rate DESC, won DESC, 1
  totals: *overall
  answer:
    en:
      - "{whose} win rate{about} is {overall_rate}. The highest is **{team}**, at **{win_rate}** ({won} won, {lost} lost)."
      - *overall_en
    zh:
      - "{who}{about}的赢率为 {overall_rate}，最高的是 **{team}**，为 **{win_rate}**（赢 {won} 个，丢 {lost} 个）。"
      - *overall_zh
  nothing: *none_closed

- id: win_rate_by_month
  title: {en: Win rate by month, zh: 每月赢率}
  chart: true
  phrasings: {en: "win rate [by month] trend", zh: 赢率 走势}
  needs: opportunities
  filters: *closed
  sql: |
    SELECT STRFTIME('%Y-%m', o.closed_on) AS month,
           COUNT(CASE WHEN o.status = 'won' THEN 1 END) AS won,
           COUNT(CASE WHEN o.status = 'lost' THEN 1 END) AS lost,
           100.0 * COUNT(CASE WHEN o.status = 'won' THEN 1 END) / COUNT(*) AS win_rate
    FROM opportunities AS o WHERE o.status IN ('won', 'lost') AND {filters}
    GROUP BY STRFTIME('%Y-%m', o.closed_on) ORDER BY month
  totals: *overall
  answer: *answer
  nothing: *none_closed
