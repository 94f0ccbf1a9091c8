# What people call the CRM's tables, columns and codes. The saved questions' columns.yml has more headings.
tables:
  people: {en: people, zh: 人员}
  customers: {en: customers, zh: 客户}
  contacts: {en: contacts, zh: 联系人}
  products: {en: products, zh: 产品}
  opportunities: {en: opportunities, zh: 商机}
  opportunity_changes: {en: deal history, zh: 商机变更记录}
  deal_dimensions: {en: deal scores, zh: 商机评分}
  tasks: {en: tasks, zh: 任务}
  conversations: {en: conversations, zh: 沟通记录}
  planned_meetings: {en: planned meetings, zh: 计划中的会议}
  messages: {en: messages, zh: 邮件与消息}
  transcripts: {en: transcripts, zh: 通话文字记录}
  task_evaluations: {en: task evaluations, zh: 通话任务评估}
  skill_evaluations: {en: skill scores, zh: 技能评分}
  competitor_mentions: {en: competitor mentions, zh: 竞品提及}
  call_findings: {en: call findings, zh: 通话要点}
  orders: {en: orders, zh: 订单}
  quotas: {en: quotas, zh: 业绩目标}
  customer_risk: {en: customer risk, zh: 客户风险}

columns:
  opportunities.name: {en: Deal, zh: 商机}
  customers.name: {en: Customer, zh: 客户}
  contacts.name: {en: Contact, zh: 联系人}
  products.name: {en: Product, zh: 产品}
  people.name: {en: Name, zh: 姓名}
  tasks.title: {en: Task, zh: 任务}
  quotas.amount: {en: Quota, zh: 目标}
  task_evaluations.completed: {en: Completed, zh: 是否完成}
  id: {en: Id, zh: 编号}
  name: {en: Name, zh: 名称}
  short_name: {en: Short name, zh: 简称}
  kind: {en: Kind, zh: 类型}
  role: {en: Role, zh: 角色}
  region: {en: Region, zh: 区域}
  owner: {en: Owner, zh: 负责人}
  manager_id: {en: Manager id, zh: 上级编号}
  contact_id: {en: Contact id, zh: 联系人编号}
  conversation_id: {en: Call id, zh: 通话编号}
  employees: {en: Employees, zh: 员工人数}
  buying_intent: {en: Buying intent, zh: 购买意向}
  is_decision_maker: {en: Decision maker, zh: 是否决策人}
  series: {en: Series, zh: 系列}
  probability: {en: Probability, zh: 赢单概率}
  changed_on: {en: Changed, zh: 变更日期}
  field: {en: Field, zh: 字段}
  old_value: {en: From, zh: 原值}
  new_value: {en: To, zh: 新值}
  move: {en: Move, zh: 变化}
  created_on: {en: Created, zh: 创建日期}
  done_on: {en: Done, zh: 完成日期}
  starts_at: {en: When, zh: 时间}
  written_at: {en: When, zh: 时间}
  channel: {en: Channel, zh: 方式}
  duration_minutes: {en: Minutes, zh: 时长（分钟）}
  position: {en: Line, zh: 序号}
  offset_seconds: {en: Seconds in, zh: 时间点（秒）}
  speaker: {en: Speaker, zh: 发言人}
  side: {en: Side, zh: 发言方}
  text: {en: Words, zh: 内容}
  quote: {en: Quote, zh: 原话}
  comment: {en: Comment, zh: 点评}
  topic: {en: Topic, zh: 话题}
  finding: {en: Finding, zh: 要点}
  resolved: {en: Resolved, zh: 是否解决}
  delivered_on: {en: Delivered, zh: 签收日期}
  starts_on: {en: From, zh: 开始日期}
  ends_on: {en: To, zh: 结束日期}
  covers: {en: Covers, zh: 适用范围}
  priority: {en: At stake, zh: 可挽回金额}
  signals: {en: Signals, zh: 风险信号}
  stale: {en: Data is old, zh: 数据已过时}
  level_zh: {en: Risk, zh: 风险}
  reasons_zh: {en: Reasons, zh: 原因}
  next_step_zh: {en: Next step, zh: 下一步}

summaries:
  sum: {en: "Total {what}", zh: "{what}合计"}
  avg: {en: "Average {what}", zh: "平均{what}"}
  min: {en: "{what} (min)", zh: "{what}最小值"}
  max: {en: "{what} (max)", zh: "{what}最大值"}
  count: {en: Count, zh: 数量}

# The words of a model's own name for a column, such as won_amount.
words: {
  won: 赢单, win: 赢单, lost: 丢单, open: 在途, closed: 结单, new: 新增, overdue: 逾期, weighted: 加权, expected: 预计,
  total: 总, avg: 平均, average: 平均, median: 中位, max: 最大, min: 最小, last: 最近, first: 首次, latest: 最近,
  amount: 金额, value: 金额, size: 金额, revenue: 业绩, pipeline: 在途金额, quota: 目标, price: 价格, score: 得分,
  deal: 商机, opportunity: 商机, customer: 客户, account: 客户, rep: 销售, owner: 负责人, manager: 经理, team: 团队,
  product: 产品, contact: 联系人, call: 通话, task: 任务, order: 订单, stage: 阶段, status: 状态, close: 成交,
  deals: 商机数, customers: 客户数, calls: 通话数, tasks: 任务数, orders: 订单数,
  name: 名称, count: 数量, rate: 率, share: 占比, pct: 百分比, percent: 百分比,
  date: 日期, day: 日期, days: 天数, week: 周, month: 月份, quarter: 季度, year: 年份,
}

# A column is put into words when all of its values are in one of these lists.
codes:
  - {open: {zh: 进行中}, won: {zh: 赢单}, lost: {zh: 丢单}}
  - {placed: {zh: 已下单}, shipped: {zh: 已发货}, delivered: {zh: 已签收}, returned: {zh: 已退货}, cancelled: {zh: 已取消}}
  - {phone: {zh: 电话}, video: {zh: 视频}, visit: {zh: 拜访}, meeting: {zh: 会议}, email: {zh: 邮件}, text: {zh: 消息}, note: {zh: 备注}}
  - {high: {zh: 高}, medium: {zh: 中}, low: {zh: 低}}
  - {rep: {zh: 销售}, manager: {zh: 经理}, admin: {zh: 管理员}, customer: {zh: 客户}}
  - {own: {zh: 个人}, team: {zh: 团队}}
  - {b2b: {en: B2B, zh: 企业}, b2c: {en: B2C, zh: 个人}}
  - {budget: {zh: 预算}, authority: {zh: 决策权}, need: {zh: 需求}, timeline: {zh: 时间表}, champion: {zh: 支持者}}
  - {summary: {zh: 摘要}, need: {zh: 需求}, objection: {zh: 异议}, dimension: {zh: 维度}}
  - stage: {zh: 阶段}
    amount: {zh: 金额}
    expected_close_on: {en: expected close, zh: 预计成交}
    next_step: {en: next step, zh: 下一步}

truth: {en: ["No", "Yes"], zh: [否, 是]}
