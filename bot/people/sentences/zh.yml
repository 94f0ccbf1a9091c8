commands:
  stop: 停 | 停止 | 停下 | 取消 | 别答了
  thanks: (谢谢 | 多谢 | 感谢) [你 | 啦]
  help: 帮助 | 你好 | 您好 | 在吗 | 你能做什么 | 你会什么 | 怎么用
  ok: 好 | 好的 | 收到
  new_topic: 新话题 | 换个话题 | 新对话 | 重新开始
  whoami: 我是谁 | 我能看 [到] (什么 | 哪些数据)
  unbind: (解绑 | 解除绑定 | 取消绑定) [本群 | 这个群 | 此群 | 本频道]
  bind: >-
    [[把 | 将] (本群 | 这个群 | 此群 | 本频道 | 这个频道)] 绑定 [本群 | 这个群]
    [[到 | 给] [我 [们] [的]] 团队 | (到 | 给 | <after_a_space>) {team} [[的] 团队]]
phrase_parts:
  after_a_space: /(?<= )/

help: |
  可以用中文或英文问我商机、客户和通话的情况。我只根据 CRM 和公司资料里你有权查看的内容来回答，也可以帮你准备拜访、写周报、画图表。

  说 **新话题** 重新开始，说 **停止** 打断我，说 **我是谁** 查看你的数据范围。想每天早上收到风险客户，请说 **工作日早上8:30给我发简报**。说 **登录** 可获取网页控制台的链接。
help_for_managers: 在群里说 **把本群绑定到我的团队**，我就可以在群里回答团队的问题；说 **工作日8:30给本群发简报** 可以订阅团队简报。
try_asking: 试着问问
thanks: 不客气。
new_topic: 好的，重新开始。想了解什么？
new_topic_in_thread: 一个话题就是一段对话。想重新开始，请在话题外给我发新消息。
nothing_to_stop: 我在这里没有正在为你处理的问题。
whoami: 你是 **{name}**，角色是{role}。在这里可以查询{scope}。
roles: {rep: 销售, manager: 经理, admin: 管理员}

unknown_person: 我还不知道你对应 CRM 里的哪一位，所以不能显示任何数据。请联系{admins}为你关联账号，并提供账号 ID：`{platform}:{account}`
unconfirmed_email: Slack 显示你的邮箱尚未验证，所以我不能凭它确认你的身份。请在 Slack 账号设置中验证邮箱，或联系{admins}为你关联账号，并提供账号 ID：`{platform}:{account}`
an_admin: 公司里负责 Salescoach 的同事
or: 或
deactivated: 你的 Salescoach 权限已停用。如有疑问，请联系{admins}。
outsider: 我只回答本公司员工的问题。
unreadable: 我只能读文字，请把问题打出来。
too_many: 一分钟内的提问超过了 {limit} 个，这一条我没有处理，请稍后再问。
too_long: 这条消息超过了 {limit:,} 个字符，请精简后再发。
failed: 抱歉，我这边出了问题，没能回答。请再问一次。
crm_down: 现在连不上 CRM，暂时无法回答，请过几分钟再试。
moved: 已私信回复你。
withdrawn: 回答期间查看权限发生了变化，所以不在这里显示。
no_such_team: 本群绑定的是{team}，但已经没有这个名称的团队了。经理或管理员可以重新绑定。
cannot_dm: 这个回答只能给你本人看，但我没能给你发私信。请直接私聊我再问一次。
outside_team: 本群绑定的是{team}，你在这个团队里没有记录。请私聊我提问。
you_asked: 你在别处问：{question}
shared_by: "{name} 提问并分享了回答：{question}"

bind:
  done: 本群已绑定到 **{team}**。团队成员和经理在这里提问时，我会在话题里回答该团队的客户、商机和通话情况（以提问人有权查看的为限）。群里所有人都能看到这些回答，以后加入的人也一样。说 **解绑** 可以撤销。
  not_a_channel: 请在团队的群里 @ 我来绑定。私聊不需要绑定。
  not_internal: 本群有访客或外部成员，或者我无法确认群成员，所以不能绑定。
  not_allowed: 只有该团队的经理或管理员可以这样做。团队里的每个人都须在该经理名下。
  which_team: 绑定哪个团队？请说 **绑定到** 加上团队名：{teams}。
  taken: 本群已绑定到{team}，需要先由该团队的经理或管理员解绑。
  undone: 本群已与{team}解绑。之前发出的回答仍然可见。
  not_bound: 本群没有绑定团队。

buttons: {stop: 停止, show_sql: 查看 SQL, share: 分享到群, why: 为什么, snooze: 暂不提醒}
click:
  not_yours: 这个按钮只有提问的人可以用。
  out_of_scope: 这个回答用到了你无权查看的记录。
  gone: 这个回答已经不在了，请重新提问。
  shared: 已分享。
  cannot_share: 无法分享：群里现在有访客或外部成员，或者我不能在群里发言。
  sql: 返回 {count} 行。每张表都只包含范围内的记录。

scope:
  own: "{name}本人的记录"
  team: "{name}团队的记录"
  bound: 团队“{team}”的记录
  everything: 全公司的记录
footer:
  source: 来源：CRM（{tables}）
  scope: 范围：{scope}
  made_up: 虚构的演示数据
  imported: 数据截至 {day}
more_rows: 共 {count:,} 行，这里显示前 {shown} 行，完整结果见文件。
cut_rows: 这里显示前 {shown} 行，文件里是前 {count:,} 行。请缩小范围以查看其余部分。
more_columns: 共 {count} 列，这里显示前 {shown} 列。
in_full: 完整表格见文件。
file_name: 查询结果

space: ""
comma: 、
chat:
  opening: 你现在是{name}。输入问题即可，输入 /1、/2 按按钮，Ctrl-D 退出。
  prompt: "你 › "
  first_line: 帮助
demo:
  opening: "{company}是一家虚构的公司，人员、客户和通话都是编造的。"
  as_rep: 销售{name}问：
  as_manager: 经理{name}问：
  briefing: 每天早上，团队群会收到：
  others: "想看更多，可以运行 `salescoach chat --as {manager}`（经理）或 `--as {admin}`（管理员）。"
  beside_real_data: 你自己的数据没有变动，其他命令仍然使用它。要使用演示数据，请设置 SALESCOACH_ORG=demo。
  rep_questions:
    - 我的商机按阶段分布
    - 这个月有哪些商机要成交？
    - 我这个季度赢了多少？
    - 那上个季度呢？
    - 销售可以给多少折扣？
    - 帮我准备和{customer}的会议
    - "{opportunity}最近三次通话的任务完成率"
  manager_questions:
    - 今年团队排名
