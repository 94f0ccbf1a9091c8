commands:
  stop: 停|停止|停下|停一下|取消|别答了
  help: 帮助|你好|您好|在吗|你能做什么|你会什么|怎么用
  thanks: (好的,?)?(谢谢|多谢|感谢)(你|啦)?
  ok: 好的?|收到
  new_topic: 新话题|换个话题|新对话|重新开始
  console: 登录|登陆|(打开|登录)?(控制台|网页版)
  whoami: 我是谁|我能看到?(什么|哪些数据)
  unbind: (解绑|解除绑定|取消绑定)(本群|这个群|此群|本频道)?
  bind: ((把|将)?(本群|这个群|此群|本频道|这个频道))?绑定(本群|这个群)?((到|给)?(我的?|我们的?)?团队|(到|给| ) ?(?P<team>.+?)(的?团队)?)?
  subscribe_daily:
    - 请?(?P<when>$when)给((?P<me>我)|$room)(发送?|推送)$team$daily
    - 请?给((?P<me>我)|$room)(?P<when>$when)(发送?|推送)$team$daily
    - 请?(给(?P<me>我)|给?$room)?订阅$team$daily[,:]? ?(?P<when>.*)
  subscribe_weekly:
    - 请?(?P<when>$when)给((?P<me>我)|$room)(发送?|推送)$team$weekly
    - 请?给((?P<me>我)|$room)(?P<when>$when)(发送?|推送)$team$weekly
    - 请?(给(?P<me>我)|给?$room)?订阅$team$weekly[,:]? ?(?P<when>.*)
  pause: 暂停$which
  resume: (恢复|继续发送?)$which
  unsubscribe: (退订|取消订阅)$which?|(停止|取消|关闭)(简报|订阅)
  list_subscriptions: (查看|列出)?(我的|本群的?)?订阅列表|(查看|列出)(我的|本群的?)?订阅|(我的|本群的?)订阅
command_parts:
  room: (?P<room>本群|这个群|此群|本频道|我们)
  team: ((?P<team>[^的]+?)(团队)?的)?
  when: .*(每|工作日|周|星期|点|\d).*?
  daily: (每日|风险|晨间)*(简报|早报|晨报)
  weekly: (每周(商机)?(总结|汇总|简报)|周总结|周汇总)
  which: ((我的|本群的?)?((?P<weekly>每周(商机)?(总结|汇总|简报)|周总结|周汇总)|(?P<daily>每日简报|早报|晨报)|简报|订阅))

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
calendar:
  day: "{month}{day}日（{weekday}）"
  weekdays: [周一, 周二, 周三, 周四, 周五, 周六, 周日]
  months: [1月, 2月, 3月, 4月, 5月, 6月, 7月, 8月, 9月, 10月, 11月, 12月]

briefing:
  title: {daily: "{subject} · 风险简报 · {day}", weekly: "{subject} · 每周总结 · {day}"}
  yours: 我的客户
  at_risk: "{count} 家客户有风险，在途金额 {amount}。"
  at_risk_unpriced: "{count} 家客户有风险。"
  since: 与{since}相比：
  new: "**新增：** {names}"
  worse: "**恶化：** {names}"
  back: "**恢复提醒：** {names}"
  recovered: "**好转：** {names}"
  closed: "**商机已结束或长期无进展：** {names}"
  tag: {new: 新增, worse: 恶化, back: 恢复提醒}
  deal: 商机
  level: "{level}风险"
  open: 在途 {amount}
  next: "**下一步：** {step}"
  and_more: "{names}，另有 {count} 个"
  more: 其余 {count} 家，可以问我“哪些客户有风险？”
  snoozed: "{count} 家风险客户已设为暂不提醒。"
  unchanged: "{since}以来没有新情况。{at_risk}"
  calm: 没有客户处于风险中。
  nothing_checked: CRM 里没有风险信号所需的数据，所以无法评估风险。
  stale: 数据已过期，沉默类信号暂不检查。
  unassigned: 未关联客户的商机也有风险。{reason}
  clean_up: 待清理：{line}
  not_checked: 因缺少数据未检查：{signals}。
  show_list: 查看名单
  list_question: 哪些客户有风险？
  not_yours: 这个操作只有该客户商机的负责人和他们的经理可以用。
  snooze_done: "{name}已将 **{customer}** 设为暂不提醒，直到{day}。风险等级升高时会提前恢复。"

weekly:
  lead: |
    在途商机从{since}的 {opening} 变为 **{closing}**。
    - 新增：{new}
    - 赢单：{won}
    - 输单：{lost}
    - 金额调整：{resized}
    - 延期（仍在途）：{slipped}
  rep: 销售
  nobody: 无负责人
  columns: {opening: 上周, new: 新增, won: 赢单, lost: 输单, resized: 调整, closing: 本周, slipped: 延期}
  estimated: 本周总额中有 {amount} 是按目录价估算的，这些商机没有填写金额。

subscriptions:
  kinds: {daily: 每日简报, weekly: 每周总结}
  languages: {en: 英文, zh: 中文}
  days:
    working: 每个工作日（按 {country} 节假日和调休）
    weekdays: 周一至周五
    all: 每天
    some: 每{days}
  summary: "**{subject}**：{which}，{days} {at}（{zone}）发送，{language}。"
  next: 下一次是{day}。
  paused: 目前已暂停，说 **恢复简报** 可以继续。
  calendar_unknown: 当前版本还不知道 {year} 年的放假和调休安排，只会跳过法定节假日。
  last_failed: 上一次没有发出。{why}
  how_to_change: 你可以说 **暂停简报**、**取消订阅**、**查看订阅** 或 **订阅每周总结**。
  removed: 这里的{which}已取消。
  none: 这里没有订阅。可以说 **工作日8:30给我发简报**，或在群里说 **工作日8:30给本群发简报**。
  not_here: 简报只在 Slack 和飞书里发送。在这里可以问 **哪些客户有风险？**
  not_a_channel: 请在那个群里 @ 我来订阅。要在私聊里接收，请说 **工作日8:30给我发简报**。
  unknown:
    time: "{text} 不是有效的时间，请写成 **8:30** 或 **下午5点**。没有做任何更改。"
    zone: 不认识时区 {text}，请写成 **{hint}** 这样的形式。没有做任何更改。
    words: 没看懂“{text}”。请这样说：**工作日早上8:30给我发简报**。没有做任何更改。
    weekday: 每周总结只能选一天，例如 **每周一**。没有做任何更改。

trouble:
  lead: "**{subject}**：{which}没能发出。{why}我会继续重试，在恢复之前不再重复提醒。"
  no_team: 已经没有这个名称的团队了，请用现在的团队名重新订阅。
  missed: 我整个上午都没有运行，或者连不上平台，最近一份可能没有送达。
  crm_down: 读不到 CRM，所以无法判断哪些客户有风险。
  not_allowed: 订阅人已无权查看这些记录，请团队经理或管理员重新订阅。
  unbound: 该群已不再绑定这个团队，请在群里重新订阅或取消订阅。
  not_internal: 群里现在有访客或外部成员，请移除他们或换一个群订阅。
  cannot_post: 我看不到这个会话或不能在里面发言，它可能已解散，或者我已被移出。
  failed: 我这边出了问题，负责 Salescoach 的同事可以在日志里看到原因。
  stale: CRM 数据已是 {days} 天前的，所以“长期未联系”等沉默类信号已经停用。导入最新数据后会自动恢复。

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
