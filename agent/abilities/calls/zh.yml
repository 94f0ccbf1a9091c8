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

phrases:
  brief:
    - <prepare> <soon> [<with> <customer>] [的] <meeting>
    - <soon> [<with> <customer>] [的] <meeting> [,] <prepare>
    - <prepare> <soon> [去] (拜访 | 见) <customer>
    - <prepare> <soon> <customer> 的 <meeting>
    - >-
      [我] <soon> [我] [要] [去] (见 | 拜访 | <with>) <customer> [开会 | 见面 | 通话] [[之] 前] [,]
      (<prepare> | (需要 | 要 | 该) (准备 | 了解 | 注意) [些] 什 [么])
    - <customer> [的] (会前准备 | 拜访准备 | 会前简报)
  coaching:
    - <whose> <last> [<with> <customer> [的]] <call> <went>
    - <whose> <with> <customer> [的] <last> <call> <went>
    - (复盘 | 点评 | 评价 | 分析) [下] <whose> <last> [<with> <customer> [的]] <call>
  recap:
    - (总结 | 回顾) [下] <whose> <last> [<with> <customer> [的]] <call>
    - <customer> <last> [(通话 | 电话) [里 | 中]] <said_what>
    - <whose> [<last>] <with> <customer> [的] [<last>] (通话 | 电话) [里 | 中] <said_what>
  promised:
    - (我们 | <whose>) [<last>] (答应 | 承诺) [了 | 过] <customer> [了] <what> [了]
    - <whose> <last> <with> <customer> 的通话承诺了什么
  said:
    - "[我 [们] 的] 客户 [们] [都] <when> [是] 怎么 (说 | 看) <topic> [的]"
    - >-
      <customer> <when> (对 [于] | 关于) <topic>
      ([是] 怎么 (说 | 看) [的] | 说 (了 | 过) <what> | 有什么 (看法 | 说法))
    - <customer> <when> [是] 怎么 (说 | 看) <topic> [的]
    - <customer> <when> [有没有 | 是否] (提到 [过] | 提过 | 说过 | 聊过) <topic>
  mentioned:
    - <when> [<with> <customer> 的] [有] 哪 (些 | 次 | 几) [些 | 次 | 几]* [个] <recording> [里 | 中] <mention> <topic>
    - <search> <when> <mention> <topic> 的 <recording>
    - ([有] 哪些客户 | 有没有客户 | 谁) <when> <mention> <topic>
    - "[在] (通话 | 录音) [记录] (里 | 中) (<search> | (有没有 | 谁) <mention>) <topic>"
phrase_parts:
  customer: <not_everyone> {customer}
  not_everyone: /(?!.*(哪些|哪次|哪几|谁|通话里|通话中)|有没有|[搜查找].*的(通话|电话|录音))/
  topic: "[\" | “ | 「 | '] {topic} [\" | ” | 」 | ']"
  with: 和 | 跟 | 与
  soon: "[今天 | 明天 | 后天 | 上午 | 下午 | 一会 [儿] | 待会 [儿] | 等下 | 马上 | [下] 周 (一 | 二 | 三 | 四 | 五) | 下周 | 下次]*"
  prepare: "[帮我 | 给我 | 替我] [做 [个]] [会前] 准备 [<short_aside>]"
  meeting: 会议 | 会面 | 见面 | 拜访 | 通话 | 电话 | 沟通 | 会
  call: 通话 | 电话 | 拜访
  recording: 通话 | 电话 | 录音
  time: 次 | 通 | 个
  last: (上 [一] <time> | 最近 [的] [一] [<time>] | 最后一 <time> | 刚才 [那] [<time>]) [的]
  went: "[打得 | 聊得 | 表现 [得] | 效果] (怎么样 | 怎样 | 咋样 | 如何 | 好不好)"
  whose: "( | {me: 我} | {person: <one_name>}) [的]"
  one_name: /[^和跟与]+/
  when: >-
    [{when: 今天 | 昨天 | (本 | 这 | 上) (周 | [个] 月) | 今年 | 去年 | <number> 月 [<number> (日 | 号)] | 最近 <number> 天
    | [在] (上 [一] | 最近一 | 最后一) (次 | 通) [的] [通话 | 电话 | 会议] [里 | 中 | 上]}]
  number: /\d+/
  what: "[些] (什 [么] | 啥)"
  said_what: "[都] (说 | 聊 | 谈) 了 <what>"
  mention: (提到 | 提及 | 提起 | 说到 | 聊到 | 谈到 | 提 | 聊 | 谈) [了 | 过]
  search: 搜 [索] | 查 [找] | 找
