report_ready: 已按 CRM 记录整理好，没有发给任何人。
title: "{whose}{kind}（{days}）"
days: "{first} 至 {last}"
kinds: {daily: 日报, weekly: 周报, monthly: 月报, quarterly: 季报, other: 工作汇报}
subjects:
  you: "{name}的"
  person: "{name}的"
  your_team: "{name}团队"
  led: "{name}团队"
  team: "{name}团队"
  part: "{name}团队部分成员的"
  visible: "{name}团队部分成员的"
  organisation: 全公司
comma: 、
space: ""
none: 没有记录。
no_risk: 按能够检查的信号，未发现风险。
nobody: 无负责人
known_since: 变更记录从 {since} 才开始，此前的变化无从得知。
no_export: 要等下一次导出才能知道。
first_items: 仅列出前 {count} 项。
left_out: 以下内容在可见的 CRM 记录中没有数据，未写入：{what}。

# Of each `lead`, the first sentence whose values are all known is used.
sections:
  pipeline:
    heading: 在途商机
    what: 在途商机
    lead: 在途金额从 {opening} 变为 **{closing}**：新增 {added}，赢单 {revenue}，丢单 {lost_amount}。
    roughly: 在途金额从约 {opening} 变为约 **{closing}**：新增 {added}，赢单 {revenue}，丢单 {lost_amount}。
    resized: 金额调整 {resized}。
    slipped: 推迟成交 {slipped}。
    unchanged: 在途金额没有变化，仍为 **{closing}**。
    standing: 在途金额约为 **{closing}**，没有新增、赢单或丢单的记录。
  won:
    heading: 赢单
    what: 赢单
    lead: ["{won} 个，共 **{total}**。", "{won} 个。"]
  lost:
    heading: 丢单
    what: 丢单
    lead: ["{lost} 个，金额 {total}。", "{lost} 个。"]
  moved:
    heading: 阶段变化
    what: 阶段变化
    lead: ["{deals} 个商机的阶段有变化。"]
  calls:
    heading: 客户沟通
    what: 通话
    lead: ["跟进 {customers} 个客户，共 {held} 次。"]
  done:
    heading: 已完成任务
    what: 任务
    lead: ["共 {tasks} 项。"]
  overdue:
    heading: 逾期任务（截至 {today}）
    what: 任务
    lead: ["共 {tasks} 项。"]
  meetings:
    heading: 下一步：会议（到 {until}）
    what: 计划中的会议
    lead: ["共 {meetings} 场。"]
  due:
    heading: 下一步：待办（到 {until}）
    what: 任务
    lead: ["共 {tasks} 项。"]
  closing:
    heading: 下一步：预计成交（到 {until}）
    what: 预计成交日期
    lead: ["{deals} 个，金额 {total}。", "{deals} 个。"]
  risk:
    heading: 风险客户（截至 {today}）
    what: 风险
    lead:
      - "{customers} 个（高风险 {high_risk} 个），在途金额 {total}，其中 {total_estimate} 按标价估算。"
      - "{customers} 个（高风险 {high_risk} 个），在途金额 {total}。"
      - "{customers} 个（高风险 {high_risk} 个）。"

letter:
  title: 草稿
  call: 与{customer}的通话，{day}
  call_cut: 通话很长，只读取了后面的部分。
  ready: 草稿如下。请核对后自行发送。
  withheld: 模型写这段文字时看到了内部记录，所以不予显示。请再问一次，比如“给云杉写一封关于演示的邮件”。

follow_up:
  button: 起草跟进
  question: 给 {name} {tag} 起草跟进邮件
  which: 要写给哪个客户？
  not_visible: 你在这里可见的记录中没有这个客户。
  ready: 这是按 CRM 记录填好的通用跟进邮件。请补上对方关心的内容，再自行发送。
  title: 跟进邮件：{customer}
  no_contact: "[称呼]"
  product: “{product}”
  topic: 合作
  thanks: 感谢您{day.month}月{day.day}日抽空沟通。
  email: |
    {contact}，您好：

    {thanks}想了解一下{topic}一事目前的进展，看看有没有需要我们配合的地方。

    这几天您是否方便通个简短的电话？如果计划有变，也请直接告诉我。

    祝工作顺利！

    {sender}
  summary: 未写入邮件。上次沟通：{text}
  next_step: 未写入邮件。CRM 中的下一步：{text}

phrases:
  follow_up: (给 | 为) {customer} [<tag>] (起草 | 写) [[一] (封 | 个 | 份)] (跟进邮件 | 跟进 | 邮件)
report_kinds:
  today: <of_work> 日报
  this week: <of_work> 周报
  this month: <of_work> 月报
  this quarter: <of_work> 季 [度] 报 [告]
  "": 工作 (总结 | 汇报 | 报告)
report_formats:
  docx: (word | docx) <in_format>
  md: (markdown | md) <in_format>
  html: html <in_format> | 网页 [版]
report_audiences: {own: 自己 | 个人 | 本人, team: 团队 | 小组 | 部门, company: "[全] 公司"}
report_words:
  fillers: >-
    <courtesy> | 帮 | 给 | 我 [们] | 撰写 | 写 | 生成 | 整理 | 起草 | 导出 | 输出 | 做 | 来 | 发 | 要 | 用 | 以 | 转 | 换 | 成 | 为
    | [一] (份 | 个 | 篇) | 的 | <short_aside>
phrase_parts:
  of_work: "[工作 | 销售]"
  in_format: 文档 | 文件 | 格式 | 版 [本]
