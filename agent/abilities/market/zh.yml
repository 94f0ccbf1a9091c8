space: ""
came_up: "**{name}** 在 {count:,} 次通话中被提到。"
record: "相关商机中，我们赢了 {won} 单，丢了 {lost} 单，赢率 **{rate}%**；全部商机的赢率是 {overall}%。"
record_by_field: "“{field}”为 **{name}** 的商机中，我们赢了 {won} 个，输了 {lost} 个，赢单率为 **{rate}%**，全部商机为 {overall}%。"
none_closed_by_field: "“{field}”为 **{name}** 的商机都还没有结束，所以没有赢单率。"
few_deals: 样本较少，仅供参考。
none_closed: 这些通话都不属于已结单的商机，所以算不出赢率。
from_calls_alone: 这里按通话及其商机统计，不含只在 CRM 字段里填了竞争对手的商机。
column_not_kept: 导出文件中的“{column}”列没有保存，所以我只能依据通话内容。管理员重新导入该文件即可补上。
search_cut: 只统计了最近 {count} 份提到该名称的文字记录。
never_mentioned: "你可见的 {count:,} 份通话文字记录和通话备注里，都没有 **{name}**。"
no_transcripts: "你在这里看不到通话文字记录，无法判断通话中是否提到过 **{name}**。"
from_documents: "**知识库摘录：{section}**"
no_documents: 知识库里没有找到相关内容。

published: "发布于 {day}"
undated: "未注明日期，检索于 {day}"
search_down: 网页搜索失败，回答可能缺少最新动态。请稍后再试，或请管理员运行 salescoach doctor。
server_down: "调用 {name} 失败，回答可能不完整。请稍后再试，或请管理员运行 salescoach doctor。"

titles:
  calls: "提到{name}的通话"
  record: "提到过{name}的商机"
  mentions: "最近提到{name}的通话"
  losses: "遇到{name}时的丢单原因"
columns:
  calls: 通话数
  won: 赢单
  lost: 丢单
  still_open: 在途
  win_rate: 赢率
  overall_rate: 全部商机赢率
  started_at: 时间
  customer: 客户
  topic: 话题
  quote: 原话
  loss_reason: 丢单原因

phrases:
  win_rate: "[我们] (对阵 | 对上 | 面对 | 对) {name} [时] [的] (赢率 | 胜率 | 赢单率) [是多少 | 怎么样 | 如何]"
  battle_card:
    - >-
      [做 | 写 | 出 | 生成] [[一] (张 | 份 | 个)] [针对 | 关于 | 对 [付]] {name} [的]
      (竞品对比卡 | 竞品卡 | [竞品] (作 | 对) 战卡 | 竞品分析) [片]
    - "[我们] [该 | 要] (怎么 [样] | 怎样 | 如何) [才能] (打赢 | 打败 | 击败 | 赢过 | 战胜) {name}"
  comparison: >-
    [我们] (跟 | 和 | 与) {name} [相] 比 [,] [我们 [的]] (优势 (在哪 [里 | 儿] | 是什么 | 是啥) | 有 (什么 | 啥 | 哪些) 优势)
