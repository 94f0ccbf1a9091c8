# en.yml says what a {verb} and a {record} are for.
dictated:
  note:
    - "(给 | 为 | 在 | 帮) {record} [上 | 里 | 下] {verb: <add>} [一] [个 | 条] (备注 | 笔记) <then_words> {text}"
    - "(给 | 为) {record} {verb: 备注} <then_words> {text}"
    - "{verb: <add>} [一] [个 | 条] (备注 | 笔记) [(到 | 给) {record}] {colon: :} {text}"
    - "{record} [{verb: <add>} [一] [个 | 条]] 备注 {colon: :} {text}"
  next_step:
    - "[{verb: 把 | 将 | 更新 | 设置 | 修改}] [{record} [的]] 下一步 [计划 | 行动] [<becomes> | 是] {colon: :} {text}"
    - "[{verb: 把 | 将}] {record} [的] 下一步 [计划 | 行动] <becomes> {text}"
changes:
  note: "(给 | 为) {record} {verb: <add>} [一] [个 | 条] 备注 [: | … | ...]"
  won:
    - "[{verb: 把 | 将}] {record} <marked> [已] (赢单 | 成交)"
    - "{record} [已经 | 已] (赢单 | 签约 | 签单 | 成交 | 拿下) 了"
    - "(我 | 我们) (赢下 | 拿下 | 签下) 了 {record}"
  lost:
    - "[{verb: 把 | 将}] {record} <marked> [已] (输单 | 丢单) [<because> {text}]"
    - "{record} [已经 | 已] (输单 | 丢单 | 输 | 丢 | 黄) 了 [<because> {text}]"
    - "{record} (输单 | 丢单) (: | , 原因 [是] [:] | , 因为) {text}"
  set:
    - "[{verb: 把 | 将}] {record} [的] {field} [都 | 全部] (<becomes> | <delayed> <until> | <resized>) {value}"
    - "{verb: 修改 | 设置 | 更新 | 调整} {record} [的] {field} (为 | 到 | 成) {value}"
    - "[{verb: 把 | 将}] {field} (<becomes> | <delayed> <until> | <resized>) {value}"
  clear:
    - "{verb: 清空 | 清除} {record} [的] {field}"
    - "{verb: 把 | 将} {record} [的] {field} (清空 | 清除 | 清掉)"
  push:
    - "[{verb: 把 | 将}] {record} [都 | 全部] [要] <delayed> <until> {value} [了]"
    - "[{verb: 把 | 将}] {record} [的 (成交日期 | 预计成交日期)] [都 | 全部] [再] (<delayed> | 往后推 | 往后延) {value: <length>}"
  move:
    - "[{verb: 把 | 将}] {record} [都 | 全部] [已经 | 已] (<moved> | <becomes> | <marked>) [了] {value} [阶段] [了]"
clauses:
  two: "{first} ((, | ; | 。) [并 [且] | 然后 | 同时] [再] | 并 [且] | 然后) {text}"
nouns:
  opportunities: "{name} [的] [这个 | 那个] (商机 | 单子 | 项目 | 这单 | 那单) | 商机 {name}"
  customers: "客户 {name} | {name} [这个] 客户"
  contacts: 联系人 {name}
signs:
  pronoun: (它 | 它们 | 他们 | 这些 [商机] | (这 | 那 | 该) [个] [商机 | 单子 | 单 | 客户]) [<tag>]
  setting: 把 | 将 | 修改 | 设置 | 更新 | 调整 | 清空 | 清除
  many: 商机 | 单子
  question: >-
    吗 | 呢 | 是否 | 是不是 | 有没有 | 要不要 | 该不该 | 会不会 | 请问 | 哪 | 怎么 | 怎样 | 如何 | 多少 | 什么 | 啥 | 谁 | 几 (月 | 号 | 个)
    | 了 (没 | 么) | 对不对 | 对吧 | 了吧 | 还是 | 的话
phrase_parts:
  add: 加 | 添加 | 增加 | 新增 | 写 | 记 | 补 | 留
  then_words: "{colon: [:] | ,}"
  becomes: (改 | 修改 | 更改 | 更新 | 调整 | 调 | 设置 | 设 | 变更 | 换 | 填) (成 | 为 | 到)
  marked: (标记 | 标 | 记 | 设置 | 设 | 改) (为 | 成)
  moved: (推进 | 推 | 移动 | 移 | 挪 | 转 | 退回 | 回退 | 提前) (到 | 至) | 进入 | 转入
  delayed: 延期 | 推迟 | 延后 | 延迟 | 顺延 | 推后
  resized: (提高 | 增加 | 上调 | 降低 | 下调 | 减少 | 降 | 涨) (到 | 至)
  until: 到 | 至
  because: "(: | ,) [原因 [是 | 为] [:] | 因为] | 原因 [是 | 为] [:] | 因为"
  length: <number> [个] (天 | 周 | 星期 | 礼拜 | 月 | 季度)

which: 你说的“{name}”是哪一个？
which_of_many: 符合“{name}”的记录很多。请从下面选一个，或者给出更完整的名称。
none_open: “{name}”没有进行中的商机。你指的是已经结束的商机吗？
not_found: 在你能查看的记录里没有找到“{name}”，所以没有生成修改。
none_selected: 没有符合“{words}”的商机，不需要修改。
which_deals: 我不确定你指的是哪些商机。请说出名称，或者像“李雷的逾期商机”这样说。
runs_on: 我分不清这个值到哪里结束、下一个请求从哪里开始。请分开发送，或者在文字前加冒号，例如“华辰的下一步：…”。
closed_left: 另有 {count} 个已经赢单或输单的商机保持不变。
same_left: 另有 {count} 个商机已经是这个值。
