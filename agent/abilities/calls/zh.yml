space: ""
"off": CRM 目录中没有 {lacking}，所以此功能未开启。管理员可以在 crm.yml 中添加映射。
no_customer: 在你可见的客户和联系人中没有找到“{name}”。
kinds:
  call: {noun: 通话, title: "{day} 的通话", with: "{day} 与{customer}的通话"}
  meeting: {noun: 会面, title: "{day} 的会面", with: "{day} 与{customer}的会面"}
  visit: {noun: 拜访, title: "{day} 的拜访", with: "{day} 对{customer}的拜访"}
  mixed: {noun: 沟通}
from_call: 依据 {day} 的沟通。
quoted: "{text}——“{quote}”{mark}"
remark: "“{quote}”——{where} {mark}"
their_words: "客户在 {day} 的原话"

ask_again:
  brief: 帮我准备和{customer}的会议
  coaching: "{whose}上次和{customer}的通话怎么样？"
  recap: 回顾{whose}上次和{customer}的通话
  promised: "{whose}上次和{customer}的通话承诺了什么？"
  said: "{customer}{when}关于{topic}说了什么？"
  mentioned: "{when}和{customer}的哪些通话提到了{topic}？"

tasks:
  find_problem: 挖掘核心需求
  confirm_budget: 确认预算
  identify_decider: 明确决策链
  present_price: 讲解报价
  agree_timeline: 确定时间表
  next_step: 约定下一步
skills:
  questioning: 提问
  listening: 倾听
  handling_objections: 异议处理
  explaining_value: 价值传递

brief:
  card: 客户概览：{customer}
  with_whom: 你要见哪位客户？可以说“帮我准备和某某客户的会议”。
  no_calls: 你可见的记录里没有与该客户的通话或会面。
  last_call: "**上次{kind}（{day}）** {summary}"
  last_transcript: "**上次有文字记录的{kind}（{day}）** {summary}"
  not_analysed: "{day} 的{kind}还没有分析，所以未列出其中的需求和异议。管理员可以运行 salescoach calls analyse。"
  planned: 计划中的会议
  which_meeting: 要准备哪一场计划中的会议？
  only_planned: 你计划中的会议只有{name}，所以按这位客户准备。
  needs: 客户需求
  objections: 尚未化解的异议
  competitors: 提到的竞品
  to_cover: 之前沟通中没完成的事
  to_dos: 待办任务
  due: "{title}（{due_on} 到期）"
  contacts: 联系人
  decides: 决策人
  playbook: 资料中的相关内容

coaching:
  mine: 我
  anyones: ""
  someones: "{name}"
  colon: ：
  tasks: "{count} 项任务完成 {done} 项。"
  skills: 技能平均 {mean} 分（满分 5 分）。
  talk: 我方发言占 {share}%。
  not_analysed: 这次{kind}还没有评分。管理员可以运行 `salescoach calls analyse`。
  no_transcript: 这次{kind}没有文字记录，无法点评。管理员可以用 `salescoach calls import` 导入。
  only_logged: "最近一次（{call}）没有文字记录，下面是上一次有文字记录的沟通。"
  went_well: 做得好的地方
  to_improve: 可以改进的地方
  skill: "{skill} {score}/5。{comment}"
  done: 已完成：{task}
  missed: 未完成：{task}
  next_time: 下次优先改进：**{focus}**。
  judged: 评分是对文字记录的判断，请结合原话来看。
  no_own_call: 没有找到你本人的相关通话。想看同事的，可以问“某某上次通话怎么样？”
  no_call: 你可见的记录里没有相关通话。
  whose: 无法确定“{name}”是谁。请输入你可以查看其通话的同事的全名。

search:
  with: 与 **{customer}** 的
  during: " {start} 至 {last} "
  found: "{during}{which}{kind}中，有 **{count}** 次提到了“{topic}”。"
  notes: "{kind}备注"
  latest: 这里是最近的 {count} 条。指定客户或增加关键词可以缩小范围。
  latest_of_theirs: 这里是最近的 {count} 条，优先列出客户的发言。增加关键词可以缩小范围。
  "on": " {day} "
  found_by: "{during}{which}{kind}中，{name} 有 **{count}** 次提到了“{topic}”。"
  not_by_customer: 只有我方直接说到了这一点。
  not_by_rep: 只有客户直接说到了这一点。
  only_others: 署名为 {name} 的发言里没有这些词，下面是其他相关记录。
  no_transcript: 无法判断，你可见的记录里没有这类通话的文字记录。
  unmatched: 无法判断{during}{which}通话里是否谈到过“{topic}”。我只能在你可见的文字记录和备注里按词匹配，当时可能用了别的说法或另一种语言。

promises:
  found: "**{call}**：我方这几句话像是承诺。"
  by_words: 只按“我会”之类的词从这一次{kind}中挑出，可能还有别的承诺。
