# Calls, how they went, and what is left to do.
- id: task_completion
  title: {en: Task completion in recent calls, zh: 最近通话的任务完成率}
  example:
    en: "What's the task completion rate of the last three calls on {opportunity}?"
    zh: "{opportunity}最近三次通话的任务完成率是多少？"
  phrasings:
    en: ["[average] [task] completion rate recent [calls]", "task completion rate [calls] {opportunity}"]
    zh: ["最近 通话的 任务 完成情况", "[平均] 最近 [通话] [任务] 完成率", "任务 完成率 [通话] {opportunity}"]
  needs: task_evaluations
  filters: &calls {person: v.owner_id, customer: v.customer_id, opportunity: v.opportunity_id, period: v.started_at}
  where: &held DATE(v.started_at) <= :today # a company's own table may hold planned calls too
  latest: true
  count: 3
  sql: |
    WITH latest AS (
      SELECT v.id, v.started_at, v.summary FROM conversations AS v WHERE {filters}
      ORDER BY v.started_at DESC, v.id DESC LIMIT :count
    )
    SELECT latest.started_at, COUNT(e.id) AS tasks, COUNT(CASE WHEN e.completed THEN 1 END) AS completed,
           100.0 * COUNT(CASE WHEN e.completed THEN 1 END) / NULLIF(COUNT(e.id), 0) AS completion_rate
    FROM latest LEFT JOIN task_evaluations AS e ON e.conversation_id = latest.id
    GROUP BY latest.id, latest.started_at ORDER BY latest.started_at DESC
  totals: |
    WITH latest AS (
      SELECT v.id FROM conversations AS v WHERE {filters} ORDER BY v.started_at DESC, v.id DESC LIMIT :count
    )
    SELECT COUNT(e.id) AS total_tasks, COUNT(CASE WHEN e.completed THEN 1 END) AS total_completed,
           100.0 * COUNT(CASE WHEN e.completed THEN 1 END) / NULLIF(COUNT(e.id), 0) AS overall_rate,
           COUNT(DISTINCT latest.id) AS calls, COUNT(*) - COUNT(e.id) AS not_evaluated
    FROM latest LEFT JOIN task_evaluations AS e ON e.conversation_id = latest.id
  answer:
    en: >-
      In {whose} last {calls:call/calls}{about}, **{overall_rate}** of the tasks were completed:
      {total_completed} of {total_tasks}.
    zh: "{who}{about}最近 {calls} 次通话的任务完成率为 **{overall_rate}**：{total_tasks} 项中完成 {total_completed} 项。"
  nothing: {en: "{whose} latest calls{about} have no task evaluations.", zh: "{who}{about}最近的通话没有任务评估。"}
  notes:
    - {en: "Not evaluated: {not_evaluated:call/calls}.", zh: "有 {not_evaluated} 次通话尚未评估。"}

- &recent_calls
  id: recent_calls
  title: {en: Recent calls, zh: 最近的通话}
  example: {en: "Show my last 5 calls", zh: 我最近5次通话}
  phrasings: {en: "[when] last (call | talked to)", zh: 上次 什么时候 跟进}
  starter: {rep: 5}
  last_activity: after
  needs: conversations
  filters: *calls
  where: *held
  latest: true
  count: 10
  sql: |
    SELECT v.started_at, {channel} AS channel, v.customer_id, c.name AS customer, p.name AS rep, v.summary,
           CASE WHEN {is_meeting} THEN v.started_at END AS met_at
    FROM conversations AS v
    LEFT JOIN customers AS c ON c.id = v.customer_id
    LEFT JOIN people AS p ON p.id = v.owner_id
    WHERE {filters} ORDER BY v.started_at DESC, v.id DESC LIMIT :count
  totals: |
    SELECT COUNT(*) AS held, MAX(CASE WHEN {is_meeting} THEN v.started_at END) AS last_meeting,
           MAX(CASE WHEN {is_meeting} THEN NULL ELSE v.started_at END) AS last_call
    FROM conversations AS v WHERE {filters}
  answer:
    en:
      - "{whose} latest meeting{about} was on **{met_at}**, and the latest call on **{last_call}**."
      - "{whose} latest call{about} was on **{last_call}**, and the latest meeting on **{last_meeting}**."
      - "{whose} latest meeting{about} was on **{met_at}**. No call is logged."
      - "{whose} latest call{about} was on **{started_at}**: {summary}"
      - "{whose} latest call{about} was on **{started_at}**."
    zh:
      - "{who}{about}最近一次会面在 **{met_at}**，最近一次通话在 **{last_call}**。"
      - "{who}{about}最近一次通话在 **{last_call}**，最近一次会面在 **{last_meeting}**。"
      - "{who}{about}最近一次会面在 **{met_at}**，没有通话记录。"
      - "{who}{about}最近一次通话在 **{started_at}**：{summary}"
      - "{who}{about}最近一次通话在 **{started_at}**。"
  nothing: &no_calls {en: "{who} had no calls or meetings{about}.", zh: "{who}{about}没有通话或会面的记录。"}

- <<: *recent_calls
  id: last_contact
  title: {en: Last contacted, zh: 上次联系}
  example: null
  phrasings: {en: "when last contacted {customer} | when last contact {customer}"}
  requires: customer
  starter: {}
  also: emails
  last_activity: first

- id: calls
  title: {en: Calls, zh: 通话记录}
  example: {en: "How many calls did I make this week?", zh: 我这周打了多少通电话？}
  phrasings: {en: "[how many] calls [made | logged]", zh: 跟进了 几次}
  last_activity: after
  needs: conversations
  filters: *calls
  where: *held
  future: planned_meetings
  also: planned_meetings
  sql: |
    SELECT v.started_at, {channel} AS channel, v.customer_id, c.name AS customer, p.name AS rep, v.summary
    FROM conversations AS v
    LEFT JOIN customers AS c ON c.id = v.customer_id
    LEFT JOIN people AS p ON p.id = v.owner_id
    WHERE {filters} ORDER BY v.started_at DESC, v.id DESC
  totals: &call_totals |
    SELECT COUNT(*) AS held, COUNT(DISTINCT v.customer_id) AS customers,
           COUNT(CASE WHEN {is_meeting} THEN NULL ELSE 1 END) AS total_calls,
           NULLIF(COUNT(CASE WHEN {is_meeting} THEN 1 END), 0) AS total_meetings
    FROM conversations AS v WHERE {filters}
  answer:
    en:
      - &both_en "{who} had **{total_calls:call/calls}** and **{total_meetings:meeting/meetings}**{about}."
      - &calls_en "{who} had **{total_calls:call/calls}**{about}."
    zh:
      - &both_zh "{who}{about}有 **{total_calls}** 次通话、**{total_meetings}** 次会面。"
      - &calls_zh "{who}{about}有 **{total_calls}** 次通话。"
  nothing: *no_calls

- id: planned_meetings
  title: {en: Planned meetings, zh: 计划中的会议}
  example: {en: "What meetings do I have planned?", zh: 我有哪些计划中的会议？}
  phrasings: {en: "[how many | when] planned [meetings] | meetings coming up", zh: 下次 会议 什么时候}
  filters: {person: v.owner_id, customer: v.customer_id, opportunity: v.opportunity_id, period: v.starts_at}
  where: v.starts_at >= :today
  ahead: true
  sql: |
    SELECT v.starts_at, v.customer_id, c.name AS customer, p.name AS rep, v.summary
    FROM planned_meetings AS v
    LEFT JOIN customers AS c ON c.id = v.customer_id
    LEFT JOIN people AS p ON p.id = v.owner_id
    WHERE {filters} ORDER BY v.starts_at, v.id
  totals: SELECT COUNT(*) AS meetings FROM planned_meetings AS v WHERE {filters}
  columns:
    starts_at: {en: Planned for, zh: 计划时间}
    meetings: {en: Planned meetings, zh: 计划中的会议}
  answer:
    en:
      - "{who} {has} **{meetings:meeting/meetings}** planned{about}. The next is on {starts_at} with {customer}: {summary}"
      - "{who} {has} **{meetings:meeting/meetings}** planned{about}. The next is on {starts_at}."
    zh:
      - "{who}{about}有 **{meetings}** 场计划中的会议，最近一场在 {starts_at}，客户是{customer}：{summary}"
      - "{who}{about}有 **{meetings}** 场计划中的会议，最近一场在 {starts_at}。"
  nothing: {en: "In the CRM, {who} {has} no meeting planned{about}.", zh: "CRM 中，{who}{about}没有计划中的会议。"}

- id: emails
  title: {en: Emails, zh: 邮件}
  phrasings: {en: "[how many] emails [sent] | [when] last email [sent]", zh: 发了 多少 邮件}
  needs: messages
  filters: {person: v.owner_id, customer: v.customer_id, opportunity: v.opportunity_id, period: v.written_at}
  where: v.channel = 'email'
  sql: |
    SELECT v.written_at, v.customer_id, c.name AS customer, p.name AS rep, v.summary
    FROM messages AS v
    LEFT JOIN customers AS c ON c.id = v.customer_id
    LEFT JOIN people AS p ON p.id = v.owner_id
    WHERE {filters} ORDER BY v.written_at DESC, v.id DESC
  totals: SELECT COUNT(*) AS emails FROM messages AS v WHERE {filters}
  columns:
    written_at: {en: When, zh: 时间}
    emails: {en: Emails, zh: 邮件数}
  answer:
    en: "{who} logged **{emails:email/emails}**{about}, sent or received. The latest was on {written_at}."
    zh: "{who}{about}记录了 **{emails}** 封往来邮件，最近一封在 {written_at}。"
  nothing: {en: "{who} logged no emails{about}.", zh: "{who}{about}没有邮件记录。"}

- &customers_called
  id: customers_called
  title: {en: Customers followed up, zh: 跟进过的客户}
  example: {en: "Which customers did I follow up this week?", zh: 我这周跟进了哪些客户？}
  phrasings: {en: "[how many] customers talked to | whom talked to", zh: 联系了 客户}
  needs: conversations
  filters: {person: v.owner_id, period: v.started_at}
  where: *held
  sql: |
    SELECT v.customer_id, c.name AS customer, COUNT(CASE WHEN {is_meeting} THEN NULL ELSE 1 END) AS calls,
           NULLIF(COUNT(CASE WHEN {is_meeting} THEN 1 END), 0) AS meetings, MAX(v.started_at) AS last_contact
    FROM conversations AS v LEFT JOIN customers AS c ON c.id = v.customer_id
    WHERE {filters} GROUP BY v.customer_id, c.name ORDER BY last_contact DESC, c.name
  columns: {last_contact: {en: Last call or meeting, zh: 最近通话或会面}}
  totals: *call_totals
  answer:
    en:
      - >-
        {who} spoke with **{customers:customer/customers}**{about}, in {total_calls:call/calls}
        and {total_meetings:meeting/meetings}.
      - "{who} spoke with **{customers:customer/customers}**{about}, in {total_calls:call/calls}."
    zh:
      - "{who}{about}跟进了 **{customers}** 个客户，共 {total_calls} 次通话、{total_meetings} 次会面。"
      - "{who}{about}跟进了 **{customers}** 个客户，共 {total_calls} 次通话。"
  nothing: *no_calls

- <<: *customers_called
  id: customers_met
  title: {en: Customer calls, zh: 客户拜访}
  example: null
  phrasings: {en: "[how many] customers call | whom call"}
  future: planned_meetings
  also: planned_meetings

- id: calls_by_rep
  title: {en: Calls by rep, zh: 各销售通话次数}
  chart: true
  phrasings:
    en: ["[how many] calls [made | logged] by rep", "(who | rep) [made | logged] most calls | calls ranking"]
    zh: 谁 通话 最多
  leader: [rep, calls]
  alone: calls
  needs: conversations
  filters: *calls
  where: *held
  also: planned_meetings
  sql: |
    SELECT v.owner_id, p.name AS rep, COUNT(CASE WHEN {is_meeting} THEN NULL ELSE 1 END) AS calls,
           NULLIF(COUNT(CASE WHEN {is_meeting} THEN 1 END), 0) AS meetings, COUNT(*) AS held
    FROM conversations AS v LEFT JOIN people AS p ON p.id = v.owner_id
    WHERE {filters} GROUP BY v.owner_id, p.name ORDER BY calls DESC, p.name
  totals: *call_totals
  answer:
    en:
      - *both_en # who leads would depend on which of the two was meant
      - "{who} had {total_calls:call/calls}{about}. **{rep}** leads with **{calls}**."
      - *calls_en
    zh:
      - *both_zh
      - "{who}{about}有 {total_calls} 次通话，**{rep}** 最多，为 **{calls}** 次。"
      - *calls_zh
  nothing: *no_calls

- id: skill_scores
  title: {en: Skill scores, zh: 技能评分}
  chart: true
  example: {en: "What are my skill scores this quarter?", zh: 我本季度的技能评分如何？}
  phrasings: {en: "[average] [call] skills [scores] | [average] call scores", zh: "销售能力 [评估]"}
  starter: {manager: 7}
  needs: skill_evaluations
  filters: *calls
  sql: |
    SELECT e.skill, AVG(1.0 * e.score) AS score, COUNT(*) AS evaluations
    FROM skill_evaluations AS e JOIN conversations AS v ON v.id = e.conversation_id
    WHERE e.score IS NOT NULL AND {filters} GROUP BY e.skill ORDER BY AVG(1.0 * e.score), e.skill
  answer:
    en: "{whose} lowest-scoring skill{about} is **{skill}**, with an average of **{score}**."
    zh: "{who}{about}得分最低的技能是 **{skill}**，平均 **{score}** 分。"
  nothing: {en: "{who} {has} no skill scores{about}.", zh: "{who}{about}没有技能评分。"}

- id: competitor_mentions
  title: {en: Competitor mentions, zh: 竞品提及}
  chart: true
  example: {en: "Which competitors came up this quarter?", zh: 本季度提到了哪些竞品？}
  phrasings: {en: "competitors (mentioned [most] [number] [calls] | calls)", zh: 提到最多的 竞争对手}
  leader: [competitor, mentions]
  needs: competitor_mentions
  filters: *calls
  sql: |
    SELECT m.competitor, COUNT(*) AS mentions, MAX(v.started_at) AS last_mentioned
    FROM competitor_mentions AS m JOIN conversations AS v ON v.id = m.conversation_id
    WHERE {filters} GROUP BY m.competitor ORDER BY mentions DESC, m.competitor
  answer:
    en: "**{competitor}** came up most in {whose} calls{about}: {mentions:time/times}."
    zh: "{who}{about}的通话中，**{competitor}** 被提到最多，共 {mentions} 次。"
  nothing:
    en: "No analysis of {whose} calls{about} found a competitor. To search every transcript, ask “which calls mention” and a name."
    zh: "{who}{about}已分析的通话中没有提到竞品。要搜索全部文字记录，可以问“哪些通话提到了”某个名称。"
  notes:
    - {en: Only calls that were analysed are counted., zh: 只统计已分析的通话。}

- id: overdue_tasks
  title: {en: Overdue tasks, zh: 逾期任务}
  example: {en: "Which of my tasks are overdue?", zh: 我有哪些逾期任务？}
  phrasings: {en: "[how many] [open] overdue tasks", zh: 过期的 待办}
  starter: {rep: 3, manager: 6}
  needs: tasks
  filters: {person: t.owner_id, customer: t.customer_id, opportunity: t.opportunity_id}
  sql: |
    SELECT t.title AS task, t.customer_id, c.name AS customer, p.name AS rep, t.due_on
    FROM tasks AS t
    LEFT JOIN customers AS c ON c.id = t.customer_id
    LEFT JOIN people AS p ON p.id = t.owner_id
    WHERE t.done_on IS NULL AND t.due_on < :today AND {filters} ORDER BY t.due_on, t.id
  totals: SELECT COUNT(*) AS tasks FROM tasks AS t WHERE t.done_on IS NULL AND t.due_on < :today AND {filters}
  answer:
    en: "{who} {has} **{tasks:overdue task/overdue tasks}**{about}. The oldest was due on {due_on}."
    zh: "{who}{about}有 **{tasks}** 项逾期任务，最早的一项应于 {due_on} 完成。"
  nothing: {en: "{who} {has} no overdue tasks{about}.", zh: "{who}{about}没有逾期任务。"}

- id: open_tasks
  title: {en: Open tasks, zh: 待办任务}
  phrasings: {en: "[how many] [open] tasks | [how many] [open] [tasks] due {period}", zh: 未完成的 任务}
  needs: tasks
  filters: {person: t.owner_id, customer: t.customer_id, opportunity: t.opportunity_id, period: t.due_on}
  ahead: true
  sql: |
    SELECT t.title AS task, t.customer_id, c.name AS customer, p.name AS rep, t.due_on
    FROM tasks AS t
    LEFT JOIN customers AS c ON c.id = t.customer_id
    LEFT JOIN people AS p ON p.id = t.owner_id
    WHERE t.done_on IS NULL AND {filters}
    ORDER BY CASE WHEN t.due_on IS NULL THEN 1 ELSE 0 END, t.due_on, t.id
  totals: SELECT COUNT(*) AS tasks FROM tasks AS t WHERE t.done_on IS NULL AND {filters}
  answer:
    en:
      - "{who} {has} **{tasks:open task/open tasks}**{which} due{when}."
      - "{who} {has} **{tasks:open task/open tasks}**{which}."
    zh: ["{who}{which}有 **{tasks}** 项待办任务{when}到期。", "{who}{which}有 **{tasks}** 项待办任务。"]
  nothing: {en: "{who} {has} no open tasks{about}.", zh: "{who}{about}没有待办任务。"}
