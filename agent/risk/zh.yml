levels: {high: 高, medium: 中, low: 低}
no_customer: 未关联客户的商机
of_deal: "{deal}：{sentence}"
for_deal: "针对{deal}，{step}"
main_deal:
  with_step: "最重要的是{deal}（{amount}），其下一步是“{own_step}”。{step}"
  alone: "最重要的是{deal}（{amount}）。{step}"
and_others: "{sentence}另有 {count:,} 个商机有同样的问题。"
amounts:
  stated: "{amount}"
  estimated: "按标价估算约 {amount}"
  partly_estimated: "{amount}，其中 {estimated} 按标价估算"
  unknown: 金额未知
clean_up: "{count:,} 个商机（{amount}）已超过 {days} 天未结，近期也没有动静，请关闭或重新激活。"
undated: "{count:,} 个商机没有创建日期，回看历史时未计入。"
causes:
  disabled: "“{signal}”已在设置中关闭。"
  not_in_catalog: "“{signal}”未启用：数据目录缺少 {needs} 或其中的字段。"
  no_rows: "“{signal}”未启用：{needs} 没有数据。"
  no_history: "“{signal}”未启用：无法得知 {needs} 在当天的值。"
  stale: "“{signal}”已暂停，重新导入数据后恢复。"
dimensions: {budget: 预算, authority: 决策权, need: 需求, timeline: 时间表, champion: 内部支持者}

signals:
  gone_quiet:
    name: 久未联系
    reason: "已 {days} 天没有沟通，上次是 {last_on}。"
    no_activity: "已 {days} 天没有跟进，上次是 {last_on}。"
    next_step: 今天联系客户，了解有什么变化。
    at_the_meeting: "确认 {planned_on} 的会议，会上了解有什么变化。"
  close_date_passed:
    name: 已过预计成交日
    reason: "原定 {due_on} 成交，至今未结。"
    next_step: 与客户重新确认成交日期，或关闭商机。
  close_date_pushed:
    name: 成交日推迟
    reason: "预计成交日推迟了 {count} 次，从 {from_on} 推到 {to_on}。"
    next_step: 问清决策卡在哪里，约定签约前的各个步骤。
  amount_cut:
    name: 金额缩水
    reason: "金额从 {from_amount} 降到 {to_amount}，最近一次调整在 {changed_on}。"
    next_step: 弄清是预算还是范围缩减了，原因是什么。
  stuck_in_stage:
    name: 阶段停滞
    reason: "自 {since_on} 起在“{stage}”停留了 {days} 天，上限是 {limit} 天。"
    at_least: "自 {since_on} 有变更记录以来一直停在“{stage}”，至少 {days} 天，上限是 {limit} 天。"
    next_step: "与客户确认走完“{stage}”还差什么。"
  open_too_long:
    name: 周期过长
    reason: "自 {since_on} 起已 {days} 天未结，上限是 {limit} 天。"
    learned: "自 {since_on} 起已 {days} 天未结，而九成赢单不超过 {limit} 天。"
    next_step: 请客户给出决策日期，给不出就关闭商机。
  no_next_step:
    name: 没有下一步
    reason: 没有填写下一步，也没有待办任务。
    next_step: 约定下一步和时间，并记录下来。
  overdue_tasks:
    name: 任务逾期
    reason:
      one: "“{title}”应在 {due_on} 完成，已逾期。"
      other: "{count} 项任务逾期，最早的“{title}”应在 {due_on} 完成。"
    next_step: "完成“{title}”，或重新排期。"
  one_contact:
    name: 只有一位联系人
    reason: "{count} 次沟通的对象都是{contact}。"
    next_step: "请{contact}引荐其他同事。"
  no_decision_maker:
    name: 未接触决策人
    reason: "{count} 次沟通都没有决策人参与。"
    next_step: 约拍板的人谈一次。
  competitor_mentioned:
    name: 提到竞品
    reason: "{mentioned_on} 的沟通中提到了{competitor}。"
    next_step: "了解客户如何比较我们和{competitor}，有针对性地回应。"
  falling_evaluations:
    name: 沟通评分下滑
    reason: "最近两次沟通的得分率从 {from_percent}% 降到 {to_percent}%。"
    next_step: 下次沟通前，和主管复盘上一次沟通。
  weak_dimensions:
    name: 商机维度薄弱
    reason:
      one: "{assessed_on} 的评估中，{dimension}只有 {score} 分（满分 5 分）。"
      other: "{count} 个维度薄弱；{assessed_on} 的评估中，{dimension}只有 {score} 分（满分 5 分）。"
    next_step: "下次沟通重点确认{dimension}。"
  orders_dropping:
    name: 订单下滑
    reason: "近 {days} 天订单金额为 {recent_amount}，以往同样时长约为 {usual_amount}；最近一单在 {last_on}。"
    next_step: 了解订单减少的原因，以及是否换了供应商。
