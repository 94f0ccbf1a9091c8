# What agent.crm.risk works out. A person narrows the Scope, so that the figures are their own briefing's.
- id: risk_reasons
  title: {en: Risk reasons, zh: 风险原因}
  example: {en: "Why is {customer} at risk?", zh: "{customer}为什么有风险？"}
  phrasings: {en: "[why] (at risk | high risk | medium risk) [level] | what should i do next", zh: 为什么 有风险}
  takes: [customer, person]
  requires: customer
  only_in: today
  computed: risk reasons

- &at_risk
  id: at_risk
  title: {en: Customers at risk, zh: 有风险的客户}
  example: {en: "Which customers are at risk?", zh: 哪些客户有风险？}
  phrasings:
    en:
      - "[how many | why | top | most | highest | biggest | ranking] customers at risk"
      - "who [most] at risk | briefing | [open] deals at risk"
    zh: 简报
  starter: {rep: 0, manager: 0, admin: 0}
  takes: [person]
  only_in: today
  count: all
  where: r.level <> 'low'
  sql: |
    SELECT r.customer_id, r.customer, r.level{language} AS level, r.amount, r.estimated, r.owners,
           r.reasons{language} AS reasons, r.next_step{language} AS next_step
    FROM customer_risk AS r WHERE {filters} ORDER BY r.place LIMIT :count
  totals: |
    SELECT COUNT(*) AS customers, COUNT(CASE WHEN r.level = 'high' THEN 1 END) AS high_risk,
           NULLIF(SUM(r.amount), 0) AS total, SUM(r.estimated) AS total_estimate
    FROM customer_risk AS r WHERE {filters}
  answer:
    en:
      - >-
        {who} {has} **{customers:customer/customers} at risk** ({high_risk} high), with {total} open,
        of which {total_estimate} is an estimate at list price. Start with **{customer}**: {next_step}
      - >-
        {who} {has} **{customers:customer/customers} at risk** ({high_risk} high), with {total} open.
        Start with **{customer}**: {next_step}
      - "{who} {has} **{customers:customer/customers} at risk** ({high_risk} high). Start with **{customer}**: {next_step}"
    zh:
      - >-
        {who}有 **{customers}** 个客户存在风险（高风险 {high_risk} 个），在途金额 {total}，其中
        {total_estimate} 按标价估算。先处理 **{customer}**：{next_step}
      - "{who}有 **{customers}** 个客户存在风险（高风险 {high_risk} 个），在途金额 {total}。先处理 **{customer}**：{next_step}"
      - "{who}有 **{customers}** 个客户存在风险（高风险 {high_risk} 个）。先处理 **{customer}**：{next_step}"
  nothing:
    en: "None of {whose} customers is at risk by the signals that could be checked."
    zh: "按能够检查的信号，{whose}客户中未发现风险。"

- <<: *at_risk
  id: high_risk
  title: {en: High-risk customers, zh: 高风险客户}
  example: null
  phrasings: {en: "[how many | top | biggest] high risk customers | who high risk | [open] high risk deals", zh: 高风险 客户}
  starter: {}
  where: r.level = 'high'
  answer:
    en:
      - >-
        {who} {has} **{customers:high-risk customer/high-risk customers}**, with {total} open,
        of which {total_estimate} is an estimate at list price. Start with **{customer}**: {next_step}
      - >-
        {who} {has} **{customers:high-risk customer/high-risk customers}**, with {total} open.
        Start with **{customer}**: {next_step}
      - "{who} {has} **{customers:high-risk customer/high-risk customers}**. Start with **{customer}**: {next_step}"
    zh:
      - "{who}有 **{customers}** 个高风险客户，在途金额 {total}，其中 {total_estimate} 按标价估算。先处理 **{customer}**：{next_step}"
      - "{who}有 **{customers}** 个高风险客户，在途金额 {total}。先处理 **{customer}**：{next_step}"
      - "{who}有 **{customers}** 个高风险客户。先处理 **{customer}**：{next_step}"
  nothing:
    en: "None of {whose} customers is at high risk by the signals that could be checked."
    zh: "按能够检查的信号，{whose}客户中未发现高风险。"

- &followed_up
  id: high_risk_followed_up
  title: {en: High-risk customers followed up, zh: 跟进过的高风险客户}
  example: {en: "Which high-risk customers did I follow up this week?", zh: 这周跟进了哪些高风险客户？}
  phrasings: {en: "[how many] high risk customers (followed up | call)", zh: 跟进了 高风险 客户}
  needs: conversations
  takes: [person]
  filters: {period: v.started_at}
  period: this week
  where: r.level = 'high'
  sql: |
    SELECT r.customer_id, r.customer, r.level{language} AS level, r.amount, r.estimated, COUNT(*) AS calls,
           MAX(v.started_at) AS last_call, r.next_step{language} AS next_step
    FROM customer_risk AS r JOIN conversations AS v ON v.customer_id = r.customer_id
    WHERE {filters}
    GROUP BY r.place, r.customer_id, r.customer, r.level{language}, r.amount, r.estimated, r.next_step{language}
    ORDER BY r.place
  totals: |
    SELECT COUNT(DISTINCT r.customer_id) AS customers, COUNT(*) AS total_calls
    FROM customer_risk AS r JOIN conversations AS v ON v.customer_id = r.customer_id WHERE {filters}
  answer:
    en: "{who} followed up **{customers:customer/customers}** now at high risk{about}, in {total_calls:call or meeting/calls or meetings}."
    zh: "{who}{about}跟进了 **{customers}** 个目前为高风险的客户，共 {total_calls} 次通话或会面。"
  nothing:
    en: "{who} had no call{about} with a customer that is now at high risk."
    zh: "{who}{about}未与目前为高风险的客户通话。"

- <<: *followed_up
  id: at_risk_followed_up
  title: {en: At-risk customers followed up, zh: 跟进过的风险客户}
  example: null
  phrasings: {en: "[how many] at risk customers (followed up | call)", zh: 跟进了 风险 客户}
  where: r.level <> 'low'
  answer:
    en: "{who} followed up **{customers:customer/customers}** now at risk{about}, in {total_calls:call or meeting/calls or meetings}."
    zh: "{who}{about}跟进了 **{customers}** 个目前有风险的客户，共 {total_calls} 次通话或会面。"
  nothing:
    en: "{who} had no call{about} with a customer that is now at risk."
    zh: "{who}{about}未与目前有风险的客户通话。"

- <<: *followed_up
  id: high_risk_not_followed_up
  title: {en: High-risk customers not followed up, zh: 未跟进的高风险客户}
  example: {en: "Which high-risk customers have I not followed up this week?", zh: 这周还没跟进哪些高风险客户？}
  phrasings: {en: "[how many] high risk customers not followed up", zh: 未跟进 高风险 客户}
  where: null
  sql: |
    SELECT r.customer_id, r.customer, r.amount, r.estimated, r.owners, r.last_contact,
           r.next_step{language} AS next_step
    FROM customer_risk AS r WHERE r.level = 'high' AND {no_activity} AND r.customer_id NOT IN (
      SELECT v.customer_id FROM conversations AS v WHERE v.customer_id IS NOT NULL AND {filters}
    ) ORDER BY r.place
  totals: |
    SELECT COUNT(*) AS customers FROM customer_risk AS r WHERE r.level = 'high' AND {no_activity} AND r.customer_id NOT IN (
      SELECT v.customer_id FROM conversations AS v WHERE v.customer_id IS NOT NULL AND {filters}
    )
  answer:
    en: "{who} had no call{about} with **{customers:customer/customers}** now at high risk. Start with **{customer}**."
    zh: "{who}{about}有 **{customers}** 个高风险客户未跟进，先处理 **{customer}**。"
  nothing:
    en: "I found no high-risk customer that {who} left without a call or other activity{about}."
    zh: "未发现{who}{about}漏跟的高风险客户。"

- <<: *followed_up
  id: at_risk_not_followed_up
  title: {en: At-risk customers not followed up, zh: 未跟进的风险客户}
  example: null
  phrasings: {en: "[how many] at risk customers not followed up", zh: 未跟进 风险 客户}
  where: null
  sql: |
    SELECT r.customer_id, r.customer, r.level{language} AS level, r.amount, r.estimated, r.owners,
           r.last_contact, r.next_step{language} AS next_step
    FROM customer_risk AS r WHERE r.level <> 'low' AND {no_activity} AND r.customer_id NOT IN (
      SELECT v.customer_id FROM conversations AS v WHERE v.customer_id IS NOT NULL AND {filters}
    ) ORDER BY r.place
  totals: |
    SELECT COUNT(*) AS customers FROM customer_risk AS r WHERE r.level <> 'low' AND {no_activity} AND r.customer_id NOT IN (
      SELECT v.customer_id FROM conversations AS v WHERE v.customer_id IS NOT NULL AND {filters}
    )
  answer:
    en: "{who} had no call{about} with **{customers:customer/customers}** now at risk. Start with **{customer}**."
    zh: "{who}{about}有 **{customers}** 个风险客户未跟进，先处理 **{customer}**。"
  nothing:
    en: "I found no at-risk customer that {who} left without a call or other activity{about}."
    zh: "未发现{who}{about}漏跟的风险客户。"

- id: dead_deals
  title: {en: Dead deals to clean up, zh: 需要清理的商机}
  example: {en: "Which dead deals should I clean up?", zh: 哪些商机需要清理？}
  phrasings: {en: "[how many] [open] dead deals | pipeline cleanup", zh: 僵尸 商机}
  needs: opportunities.opened_on
  takes: [person]
  only_in: today
  computed: dead deals

- id: pipeline_movement
  title: {en: Pipeline changes, zh: 管道变化}
  example: {en: "How did my pipeline change this week?", zh: 这周我的销售漏斗有什么变化？}
  phrasings: {en: "[how much] (<open deals> | deals) changed [by rep] | changed {period}", zh: 管道 变化}
  needs: opportunities.opened_on
  takes: [person, period]
  period: this week
  computed: movement

- id: slipped_deals
  title: {en: Slipped deals, zh: 推迟的商机}
  phrasings: {en: "[how many] [how much] [deals | <open deals>] slipped", zh: 推迟的 商机}
  needs: opportunities.expected_close_on
  takes: [person, period]
  period: last 30 days
  computed: slips

- id: forecast
  title: {en: Forecast, zh: 业绩预测}
  example: {en: "Will we hit the quarter?", zh: 这个季度能完成目标吗？}
  phrasings:
    en:
      - "[will] on track [quarter] [revenue] [quota] | [will] (hit | make) (quarter | [quarter] [revenue] quota)"
      - "will (hit | make) number | on track number"
      - "[quarter] [revenue] forecast [by rep | by team]"
      - "(pipeline | quota) coverage [by rep | by team]"
    zh: 能完成 目标
  starter: {manager: 3, admin: 3}
  needs: opportunities
  takes: [person]
  only_in: this quarter
  computed: forecast

- id: attainment
  title: {en: Quota attainment, zh: 目标完成率}
  example: {en: "What's my quota attainment?", zh: 我的目标完成率是多少？}
  phrasings:
    en:
      - "[quarter] [revenue] ([how much] quota [attainment] [completion] | attainment [completion]) [ranking] [by rep | by team]"
      - "[how much] [quarter] [revenue] gap [hit] quota [by rep | by team]"
      - "[revenue | won | closed] against quota [by rep | by team] | percentage [of] quota [hit]"
    zh: ["目标 还差多少", "[销售] 业绩 (完成率 | 完成情况)"]
  needs: opportunities
  takes: [person, period]
  period: this quarter
  computed: attainment
