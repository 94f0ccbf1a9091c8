buttons: {approve: 确认, edit: 编辑, cancel: 取消, undo: 撤销}
new:
  customers: 新线索：{name}
  contacts: 新联系人：{name}
  opportunities: 新商机：{name}
  conversations: 记录跟进
  note: 添加备注
  tasks: 新任务
changed:
  many: 修改 {count} 个商机
  customers: 修改客户：{name}
  contacts: 修改联系人：{name}
  opportunities: 修改商机：{name}
  tasks: 完成任务：{name}
reminder: 提醒
dismissed: 取消提醒
empty: （空）
labels:
  customer_id: 客户
  opportunity_id: 商机
  owner_id: 负责人
  summary: 摘要
  started_at: 时间
  channel: 方式
  duration_minutes: 时长（分钟）
  name: 名称
  stage: 阶段
  status: 状态
  amount: 金额
  opened_on: 创建日期
  expected_close_on: 预计成交
  closed_on: 结单日期
  next_step: 下一步
  loss_reason: 输单原因
  title: 职务
  due_on: 截止
  created_on: 创建日期
  done_on: 完成日期
  kind: 类型
  industry: 行业
  region: 区域
  buying_intent: 购买意向
  reason: 依据
  email: 邮箱
  phone: 电话
  is_decision_maker: 决策人
  probability: 赢率
  employees: 员工人数
  close_date: 结单日期
  currency: 币种
  first_name: 名
  last_name: 姓
  changes: 修改内容
  result: 写入结果
  text: 事项
  for: 提醒对象
values:
  channel: {phone: 电话, video: 视频, visit: 拜访}
  status: {open: 进行中, won: 赢单, lost: 输单}
  kind: {b2b: 企业, b2c: 个人}
  buying_intent: {high: 高, medium: 中, low: 低}
  is_decision_maker: {0: 否, 1: 是}
weekdays: [周一, 周二, 周三, 周四, 周五, 周六, 周日]
day: "{day} {weekday}"
doubts:
  duplicate: "**可能重复**：你已经有 {name}。"
  new_stage: "**请核对阶段**：你的商机中没有处于 {name} 的。"
  already: "{name} 的**{label}**已经是这个值。"
left_out: "**以下内容未列入，不会保存**："
said_before: 处理之前，我写的是：
only_this: 只会保存这张卡片上列出的内容。
will_tell: 如果 {name} 给我发过消息，会收到这项任务的私信。
then: 确认之后继续：{request}
targets:
  imported: 确认后会保存在 Salescoach，并标记为“尚未进入公司 CRM”，直到导出文件里出现为止。
  outside: 确认后会发送到公司 CRM。
  connected: 确认后会写入公司 CRM；如果那边的值在此期间被改过，不会覆盖。
by_command: 确认请运行：salescoach updates approve {id} --as {person}
resume: 我已确认这项修改，请继续：{request}

states:
  waiting: 你确认之后才会生效。
  applying: 已确认，正在保存。
  applied: 已保存。
  undoing: 正在撤销。
  undone: 已撤销。
  cancelled: 已取消，没有做任何修改。
  void: 消息已被编辑或重新回答，这项修改已作废，没有写入。
  stale: 没有保存：记录在此期间有了变动。请再说一次，我会按最新的值重新列出。
  imported:
    applied:
      none: 已在这里保存，尚未进入公司 CRM。
      pending: 已在这里保存。公司 CRM 还没有确认，我会继续重试，有结果再告诉你。
      accepted: 已在这里保存，公司 CRM 也已接收。
      refused: 已在这里保存，但公司 CRM 拒绝了。请到 CRM 里录入，或请管理员导出。
      unconfirmed: 已在这里保存，但公司 CRM 一直没有确认。请到 CRM 里核对。
    undone:
      none: 已撤销。
      pending: 已在这里撤销。公司 CRM 还没有确认，我会继续重试，有结果再告诉你。
      accepted: 这里和公司 CRM 都已撤销。
      refused: 已在这里撤销，但公司 CRM 拒绝了。请到 CRM 里核对。
      unconfirmed: 已在这里撤销，但公司 CRM 一直没有确认。请到 CRM 里核对。
  outside:
    applied:
      none: 已确认，但 Webhook 已关闭，没有发送。
      pending: 已确认，但公司 CRM 还没有回应。我会继续重试，有结果再告诉你。
      accepted: 公司 CRM 已接收。
      refused: 没有保存：公司 CRM 拒绝了。请直接到 CRM 里修改。
      unconfirmed: 公司 CRM 一直没有确认，我已停止重试。请到 CRM 里核对。
    undone:
      none: Webhook 已关闭，没有撤销。
      pending: 公司 CRM 还没有确认撤销。我会继续重试，有结果再告诉你。
      accepted: 公司 CRM 已撤销。
      refused: 没有撤销：公司 CRM 拒绝了。请直接到 CRM 里改回。
      unconfirmed: 公司 CRM 一直没有确认撤销，我已停止重试。请到 CRM 里核对。
sent:
  applied:
    waiting: 已确认，正在等待写入公司 CRM，有结果我会告诉你。
    done: 已写入公司 CRM。
    partly: 只有一部分写入了公司 CRM。
    refused: 没有写入公司 CRM。
    conflict: 没有写入：与公司 CRM 里的修改有冲突，没有覆盖任何内容。
  undone:
    waiting: 撤销正在等待写入公司 CRM，有结果我会告诉你。
    done: 已在公司 CRM 里撤销。
    partly: 公司 CRM 里只撤销了一部分。
    refused: 没有在公司 CRM 里撤销。
    conflict: 没有撤销：与公司 CRM 里的修改有冲突，没有覆盖任何内容。
waits:
  unreachable: CRM 还没有回应。
  denied: CRM 目前不允许我写入，需要管理员处理。
  spent: CRM 的调用额度暂时用完了。
  schema: CRM 的字段有变动，我需要先重新读取。
tally: {done: "{count} 条已完成", waiting: "{count} 条等待中", refused: "{count} 条被拒绝", conflict: "{count} 条有冲突"}
tally_of: 其中 {tally}。
comma: 、
space: ""
marks:
  applied: {waiting: 等待写入, done: 已写入, refused: 被拒绝, conflict: 有冲突}
  undone: {waiting: 等待撤销, done: 已撤销, refused: 撤销被拒绝, conflict: 撤销有冲突, untouched: 无需撤销}
failed: {applied: "**没有写入**：", undone: "**没有撤销**："}
failure: "{record}。{why}"
conflict: "{field}在 CRM 里现在是 {theirs}，你要的是 {ours}。"
dropped: "{field}：公司 CRM 里没有能保存它的字段。"
why:
  rejected: CRM 的答复：{words}
  withheld: CRM 拒绝了，但理由里提到了我不能显示的内容。请直接到 CRM 里修改，即可看到原因。
  may_be_reverted: 我第一次写入时 CRM 没有回应，之后这条记录又被编辑过，可能是有人改回去了。
  unconfirmed: 我第一次写入时 CRM 没有回应，现在已不能重试。请到 CRM 里核对。
  moved: 管理员之后连接了另一个 CRM 账户，这项修改不是针对它的，所以没有发送。
  moved_unconfirmed: 我第一次写入时 CRM 没有回应，之后管理员连接了另一个 CRM 账户。请到原来的账户里核对。
  recalled: 你在发送之前撤回了它。
  not_owner: 这条记录或它所属的记录，已不归你或你的团队负责。
  gone: 它在 CRM 里已被删除或合并。
  only_here: CRM 里没有这条记录，它只存在于 Salescoach。
  no_parent: CRM 里没有它所属的客户或商机。
  no_user: 它的负责人不是 CRM 的用户。
  no_rate: 我没有它的币种的汇率，请直接到 CRM 里填写金额。
  no_table: CRM 里没有存放这类记录的地方。
  no_field: CRM 里已没有可供我写入{field}的字段。
  computed: CRM 不允许修改{field}。
  no_choice: CRM 里的{field}没有这个选项。
  changed: 我添加之后它可能被改过，所以没有删除。
  in_use: 它下面已有其他记录，所以没有删除。
reminder_set: 提醒已设好。
refusals:
  not_yours: 只有提出修改的人才能处理它。
  out_of_scope: 没有做任何修改：其中的记录或人员你已无权查看。
  not_owner: 没有做任何修改：只有记录的负责人及其上级才能修改它。
  "off": 没有做任何修改：写入公司 CRM 的功能未开启。管理员可以配置 Webhook。
  moved_on: 没有撤销：记录之后又有了变动、新增了内容，或者已经进入公司 CRM。请告诉我现在应该改成什么，或者到 CRM 里删除。
  settled: 这项修改已经处理过了。目前的状态：{state}
despite_edit: 编辑消息不会撤回你已确认的这项修改。{state}
not_resumed: 这里不会继续处理，请再问一次：{request}
late: 关于你在 {day} 提出的修改：{state}

notices:
  reminder: 提醒
  task: "{name} 给你布置了一项任务"
  undelivered: 你布置的一项任务，我没能私信通知到 {name}，请你直接告诉对方。
  hidden: 有一条提醒到时间了，但相关记录你已无权查看。
