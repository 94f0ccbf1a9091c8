commands:
  subscribe_daily:
    - "<when> 给 <whom> <send> [<team>] <daily>"
    - "给 <whom> <when> <send> [<team>] <daily>"
    - <subscribe> [<team>] <daily> [, | :] [{when}]
  subscribe_weekly:
    - "<when> 给 <whom> <send> [<team>] <weekly>"
    - "给 <whom> <when> <send> [<team>] <weekly>"
    - <subscribe> [<team>] <weekly> [, | :] [{when}]
  pause: 暂停 <which>
  resume: (恢复 | 继续发 [送]) <which>
  unsubscribe: (退订 | 取消订阅) [<which>] | (停止 | 取消 | 关闭) (简报 | 订阅)
  list_subscriptions: "[查看 | 列出] [<whose>] 订阅列表 | (查看 | 列出) [<whose>] 订阅 | <whose> 订阅"
phrase_parts:
  room: "{room: 本群 | 这个群 | 此群 | 本频道 | 我们}"
  whom: "{me: 我} | <room>"
  subscribe: "[(给 | 帮) {me: 我} | [给] <room>] 订阅"
  send: 发 [送] | 推送
  team: <team_name> [团队] 的
  team_name: /(?P<team>[^的]+)/
  when: <a_time_follows> {when}
  a_time_follows: /(?=.*(每|工作日|周|星期|点|\d).*(给|发|推))/
  daily: "[每日 | 风险 | 晨间]* (简报 | 早报 | 晨报)"
  weekly: 每周 [商机] (总结 | 汇总 | 简报) | 周总结 | 周汇总
  whose: 我的 | 本群 [的]
  which: "[<whose>] ({weekly: <weekly>} | {daily: 每日简报 | 早报 | 晨报} | 简报 | 订阅)"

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

all_snoozed: 除暂不提醒的以外，没有客户处于风险中。
undo: 撤销
bring_back: 恢复提醒：{customer}
brought_back: "{name}已恢复 **{customer}** 的提醒。如果仍有风险，下一份简报会列出。"
unknown: 未知
history_since: 历史记录最早只到{day}。上周的总额按已知最早的金额计算，此前的金额调整和推迟没有计入。
no_history: 还没有变更历史。上周的总额按今天的金额计算，金额调整和推迟无从得知。
