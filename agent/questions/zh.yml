# What saved questions share. Each question's own sentences are in packaged/, and the grammar's in grammar/.
subjects:
  you: {who: 你, whose: 你的, has: 有}
  your_team: {who: 你的团队, whose: 你团队的, has: 有}
  organisation: {who: 全公司, whose: 全公司的, has: 有}
  person: {who: "{name}", whose: "{name}的", has: 有}
  led: {who: "{name}的团队", whose: "{name}团队的", has: 有}
  team: {who: "{name}团队", whose: "{name}团队的", has: 有}
  part: {who: "{name}团队中你可见的成员", whose: 他们的, has: 有}
  visible: {who: 你在这里可见的成员, whose: 这些成员的, has: 有}
only_own: 你只能看到自己的记录，所以这不是团队的数据。{answer}
only_part: 你在这里只能看到部分成员的记录。{answer}

about:
  stage: 阶段：{name}
  product: 产品：{name}
  opportunity: 商机：{name}
  customer: 客户：{name}
  region: 客户区域：{name}
  comma: ，
  all: （{parts}）
  order: "{when}{about}{where}"
  order_if_due: "{about}{where}{when}"
periods:
  year: {name: "{start.year}年", in: "在{period}"}
  quarter: {name: "{start.year}年第{quarter}季度", in: "在{period}"}
  month: {name: "{start.year}年{month}", in: "在{period}"}
  day: {name: "{start.year}年{month}{start.day}日", in: "在{period}"}
  range: {name: "{start.year}年{month}{start.day}日至{last.year}年{last.month}月{last.day}日", in: "在{period}"}
  fiscal year: {name: "{fy}财年", in: "在{period}"}
  fiscal quarter: {name: "{fy}财年第{quarter}季度", in: "在{period}"}
  with_days: "{name}（{days}）"
  due: "预计{when}成交的商机中，"
  all_time: 至今
months: [1月, 2月, 3月, 4月, 5月, 6月, 7月, 8月, 9月, 10月, 11月, 12月]

found: "{who}{about}的{title}："
nothing: 没有找到{who}{about}的相关记录。
missing: CRM 中你可见的记录里没有{what}，所以无法回答。
data:
  opportunities: 商机
  opportunities.expected_close_on: 预计成交日期
  opportunities.opened_on: 商机创建日期
  opportunities.next_step: 下一步计划
  opportunities.loss_reason: 丢单原因
  opportunities.probability: 赢单概率
  customers.industry: 行业信息
  customers.region: 区域信息
  opportunities.product: 产品信息
  contacts.is_decision_maker: 决策人标记
  conversations: 通话记录
  planned_meetings: 计划中的会议
  messages: 邮件记录
  task_evaluations: 通话任务评估
  skill_evaluations: 技能评分
  competitor_mentions: 竞品提及记录
  deal_dimensions: 商机维度评分
"off": 这个 CRM 缺少所需的表或字段，“{title}”已关闭。
empty_scope: 你在这里看不到任何记录，请私聊问我。

not_found: 在你可见的客户、商机和同事中没有找到“{name}”。
guessed: 已将“{typed}”理解为{name}。
guessed_contact: 已将“{typed}”理解为{name}的联系人 {contact}。
last_activity: "CRM 中最近一次跟进在 **{last_activity_on}**（商机：{deal}），我这里没有当天的通话或会面记录。"
which: 你指的是哪个“{name}”？
which_of_many: 你指的是哪个“{name}”？如果都不是，请输入更完整的名称。
fiscal: 这里是财务季度。财年从{month}开始，以结束的年份命名。
which_period: 公司的财年从{month}开始，这个时间有不止一种理解。你指的是哪一个？
other_readings: 如果你指的是别的，请在下面选择。
tied: 并列第一：{names}。
no_such_place: 列表里没有这一项，请从列表中选择。
spelled:
  question: "{title}：{parts}"
  comma: ，
  top: "{title}，前{count}名"
  latest: "{title}，最近{count}次"
  named_team: "{name}团队"
  own: 本人
  team: 团队
  company: 全公司

unanswered:
  unread: 我没看懂的是“{words}”。

space: ""
list_comma: 、
risk:
  unknown: 无法判断风险：你可见的记录不足以检查任何一项风险信号。
  stale: 数据是 {days} 天前导出的，“久未联系”等信号未检查，可能有风险被遗漏。
  not_checked: 未检查：{signals}。
  not_theirs: "**{name}** 不是{who}的客户。"
  not_visible: 这一项不在你可见的客户中。
  verdicts:
    high: "**{name}** 为 **高** 风险。{stake}"
    medium: "**{name}** 为 **中** 风险。{stake}"
    low: "**{name}** 状况 **健康**：风险低，只有轻微的预警。{stake}"
    healthy: "**{name}** 状况 **健康**：已检查的信号都未预警。{stake}"
    only_dead: "**{name}** 没有活跃的商机，只剩长期没有动静的商机。"
    unsure: "无法确定 **{name}** 是否健康。{stake}"
  stake:
    priced: 在途金额：{amount}，负责人：{owners}。
    unpriced: 在途金额未知，负责人：{owners}。
    none: 目前没有活跃的商机。
  no_owner: 未分配
  proved: "{finding}依据：{records}"
  more_records: "另有 {count:,} 条更早的记录"
  more_deals: "另有 {count:,} 个商机有同样的问题。"
  next: "**下一步**：{step}"
  level_unknown: 未知
  level_dead: 只剩僵尸商机
  no_customer: 部分未关联客户的商机有风险。
  dead: 僵尸商机未计入，可以问“需要清理的商机”。

worked_out: 由下面的查询计算得出。
old_data: 数据是 {days} 天前导出的，之后的变化未计入。
dead:
  found: "{who}有商机需要清理。"
  none: "{who}没有超过 {days} 天未结且近期没有动静的商机。"
movement:
  lead: "{whose}在途金额从 {start} 结束时的 {opening} 变为 {end} 的 **{closing}**。"
  roughly: "{whose}在途金额从 {start} 结束时的约 {opening} 变为 {end} 的约 **{closing}**。"
  lines:
    added: 新增：{added}
    revenue: 赢单：{revenue}
    lost_amount: 丢单：{lost_amount}
    resized: 金额调整：{resized}
    slipped: 成交日推迟、仍在途：{slipped}
  none: "{who}在 {start} 至 {end} 没有在途商机。"
  history_since: 历史记录最早只到 {since}。此前的商机按已知最早的金额计算，金额调整和成交日推迟无从得知。
  no_export: 这些日期晚于最近一次导出或在两次导出之间，期间在 CRM 中做的其他修改可能还未计入。
  no_history: CRM 中没有这些商机的历史记录，只能按当前金额计算，金额调整和成交日推迟无从得知。
  estimated: 期末金额中有 {estimated} 是对无金额的商机按标价估算的。
slips:
  found: "{who}{when}推迟了 **{deals}** 个在途商机的预计成交日期，金额 **{slipped}**。"
  none: "没有{who}{when}推迟在途商机成交日期的记录。"
quota:
  is: "{who}在{period}的目标是 **{quota}**。"
  short: 目前赢单 {revenue}，完成 **{attainment}**，还差 **{gap}**。
  missed: 实际赢单 {revenue}，完成 **{attainment}**，差 {gap} 未完成。
  reached: 目标已完成：赢单 {revenue}，完成率 **{attainment}**。
  not_begun: 这段时间还没有开始。
  none: CRM 中没有{who}{when}的目标。
  none_own: "{who}{when}没有个人目标。"
  other_days: 你问的时间段没有恰好对应的目标，这里给出的是最接近的有目标的时间段。
  spread: 按更长周期设定的目标已按天平均分摊。
  others_won: 未设目标的人的赢单未计入。
  not_the_sum: 团队有单独目标的，按团队目标计算，不累加成员的目标。各销售的目标合计为 {total}。
  assumed:
    team: 数据里没有说明，我把{name}的目标当作整个团队的目标。
    own: 数据里没有说明，我把{name}的目标当作个人目标，与团队成员的目标相加。
forecast:
  reached: "**目标已经完成**。本季度（截至 {ends_on}）{whose}目标是 {quota}，已完成 **{attainment}**。"
  on_course: "{who}本季度（截至 {ends_on}）预计做到 **{forecast}**，是目标 {quota} 的 {forecast_attainment}，**有望完成**。"
  short: "{who}本季度（截至 {ends_on}）预计做到 **{forecast}**，是目标 {quota} 的 {forecast_attainment}，**照目前的进度完不成**。"
  no_quota: "{who}本季度（截至 {ends_on}）预计做到 **{forecast}**，但 CRM 中没有目标，**无法判断能否完成**。导入目标后可以看到完成率、缺口和覆盖倍数。"
  so_far: 目前完成 {attainment}，缺口 {gap}，在途商机是缺口的 {coverage} 倍。
  some_without_quota: 有 {without_quota} 人未设目标，不计入与目标对比的数字。
  made_of: 预测 **{forecast}**：已赢单 {revenue}，在途的 {in_play} 预计带来 {from_open}，尚未创建的商机预计带来 {from_new}。
  estimated: 上述在途金额中有 {estimated} 按标价估算。
  unpriced: 有 {unpriced} 个商机既无金额也无标价，未计入。
  later: 预计在本季度之后成交的 {later} 未计入。
  dead: 僵尸商机 {dead} 未计入。
  learned: 赢单概率根据 {closed} 个已结商机得出。
  assumed: 已结商机太少，按 {win_rate} 的赢率估算。
  tables: {teams: 各团队, reps: 各销售, pipeline: 各销售在途商机}

picks:
  pick: >-
    [<lead> | {opens: 打开} | {shows: 展开 | 查看 | 看看 | 看一下 | 看下 | 说说} | 我要 | 我选 | 选 [择] | 就 | 是]* <place>
    [{shows: [的] (详情 | 情况) | 看看} | 怎么样 | 呢 | 吧]*
  why:
    - <why> [是] <place> [<at_risk>]
    - <place> [是] <why> [<at_risk>]
before_parsing:
  acknowledged: <loose_openings>, [<courtesy>]* {text} | {text}, <loose_tags>
  why: "[{name}] <tag> 为什么有风险"
phrase_parts:
  lead: 请 | 帮我 | 那 [么]
  place: >-
    ({place: 最后一} | [{marked: 第 | <hash>}] {number: <number>}) [个 | 条 | 行 | 项 | 位 | 笔 | 名 | 号]
    [{customer: 客户 | 家 | customer | account | client | company}
    | {opportunity: 商机 | 单 [子] | 机会 | deal | opportunity} | {person: 销售 | rep | person}]
  hash: "#"
  why: 为什么 | 为啥 | 为何
  at_risk: "{risk: [有 | 是] [高 | 中] 风险 [高]}"
