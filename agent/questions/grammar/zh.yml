# en.yml says what each part is for.
said:
  open:
    answer:
      - "{who}{about}有 **{open_deals}** 个在途商机，金额 **{total}**；其中没有金额的商机按标价估算另有 {total_estimate}。"
      - "{who}{about}有 **{open_deals}** 个在途商机，金额 **{total}**。"
      - "{who}{about}有 **{open_deals}** 个在途商机。CRM 中没有记录金额，按标价估算约 **{total_estimate}**。"
      - "{who}{about}有 **{open_deals}** 个在途商机，均未记录金额。"
    notes: [unpriced]
  closing:
    answer:
      - "{who}{about}有 **{deals}** 个在途商机预计成交，金额 **{total}**。"
      - "{who}{about}有 **{deals}** 个在途商机预计成交。"
    nothing: "{who}{about}没有预计成交的在途商机。"
    notes: [no_amount]
  opened:
    answer:
      - "{who}{about}新增了 **{deals}** 个商机（含此后已结单的），按当前金额共 {total}。"
      - "{who}{about}新增了 **{deals}** 个商机。"
    nothing: "{who}{about}没有新增商机。"
  won:
    answer: ["{who}{about}赢单 {won} 个，共 **{total}**。", "{who}{about}赢单 **{won}** 个。"]
    total: "{who}{about}共赢单 {total}，其中 **$leader** 最高，为 **{revenue}**。"
    top total: "{who}{about}排第一的{group}是 **$leader**，赢单 **{revenue}**，全部赢单共 {total}。"
    count: "{who}{about}共赢单 {won} 个，**$leader** 以 **{deals}** 个排名第一。"
    nothing: "{who}{about}没有赢单。"
    notes: [no_amount]
  lost:
    answer: ["{who}{about}丢单 **{lost}** 个，金额 {total}。", "{who}{about}丢单 **{lost}** 个。"]
    reasons count: "{who}{about}丢单 {lost} 个，最常见的原因是 **{loss_reason}**（{deals} 个）。"
    nothing: "{who}{about}没有丢单。"
    notes: [no_amount]
  closed:
    answer:
      - "{who}{about}结单 {closed} 个：赢单 **{won}** 个，共 {revenue}；丢单 **{lost}** 个。"
      - "{who}{about}结单 {closed} 个：赢单 **{won}** 个，丢单 **{lost}** 个。"
    nothing: "{who}{about}没有结单的商机。"
  all:
    answer:
      - "{who}{about}有 **{counted}** 个商机，均为在途，金额 **{only_open}**。"
      - "{who}{about}共有 **{counted}** 个商机：在途 {open_deals} 个，赢单 {won} 个，丢单 {lost} 个。"
  open_or_won:
    answer: ["{who}{about}有 **{counted}** 个$deals：在途 {open_deals} 个，赢单 {won} 个。"]
  customers:
    answer: ["{who}{about}有 **{counted}** 个客户。"]
  sum:
    answer:
      - "{who}{about}有 {counted} 个$deals，{field}合计 **{total_value}**。"
      - &unrecorded "{who}{about}有 {counted} 个$deals，均未记录{field}。"
    notes: [no_value]
  sum of all:
    answer:
      - "{who}{about}有 {counted} 个商机，{field}合计 **{total_value}**：赢单 **{won_value}**，在途 **{open_value}**，丢单 {lost_value}。"
      - *unrecorded
    notes: [no_value]
  sum of open_or_won:
    answer:
      - "{who}{about}有 {counted} 个$deals，{field}合计 **{total_value}**：赢单 **{won_value}**，在途 **{open_value}**。"
      - *unrecorded
    notes: [no_value]
  sum of closed:
    answer:
      - "{who}{about}结单 {counted} 个，{field}合计 **{total_value}**：赢单 **{won_value}**，丢单 {lost_value}。"
      - *unrecorded
    notes: [no_value]
  average:
    answer: ["{who}{about}的${deal}平均金额为 **$overall**（共 {counted} 个$deal）。"]
    nothing: &unpriced "{who}{about}没有带金额的$deals。"
    notes: [no_value]
  average of field:
    answer: ["{who}{about}有 {counted} 个$deals，平均{field}为 **$overall**。"]
    nothing: &unvalued "{who}{about}没有记录了{field}的$deals。"
    notes: [no_value]
  win_rate:
    answer: ["{who}{about}的赢率为 **{overall_rate}**：结单 {closed} 个，赢单 {total_won} 个。"]
    win_rate: "{who}{about}的赢率为 {overall_rate}，$highest的是 **$leader**，为 **{win_rate}**（赢 {won} 个，丢 {lost} 个）。"
    nothing: "{who}{about}没有结单的商机，无法计算赢率。"
  cycle:
    answer: ["{who}{about}的$deal从创建到结单平均用时 **$overall** 天（共 {counted} 个$deal）。"]
    nothing: "{who}{about}没有日期完整的$deal。"
  weighted:
    answer: ["{who}{about}在途金额为 {total}，按 CRM 中的赢单概率加权后为 **{total_weighted}**。"]
    nothing: "{who}{about}没有同时记录了金额和赢单概率的在途商机。"
    notes: [unweighted]
  ranked:
    answer: ["{who}{about}的$deals中，$biggest的是 **{deal}**（{status}），金额 **{amount}**。"]
    nothing: *unpriced
    notes: [no_amount]
  ranked open:
    answer:
      - "{who}{about}$biggest的在途商机是 **{deal}**，金额 {amount}。"
      - "{who}{about}$biggest的在途商机是 **{deal}**，没有记录金额，按标价估算为 {estimate}。"
      - "{who}{about}的在途商机都没有金额，无法按大小排序。"
  ranked won:
    answer: ["{who}{about}$biggest的赢单是 **{deal}**，金额 **{amount}**。"]
    nothing: *unpriced
  ranked lost:
    answer: ["{who}{about}$biggest的丢单是 **{deal}**，金额 **{amount}**。"]
    nothing: *unpriced
  ranked by field:
    answer: ["{who}{about}的$deals中，{field}$highest的是 **$leader**，为 **$figure**。"]
    nothing: *unvalued
    notes: [no_value]
  latest won:
    answer:
      - "{who}{about}最近的赢单是 {closed_on} 的 **{deal}**，金额 {amount}。"
      - "{who}{about}最近一次赢单在 **{closed_on}**。"
  latest lost:
    answer: ["{who}{about}最近的丢单是 {closed_on} 的 **{deal}**。", "{who}{about}最近一次丢单在 **{closed_on}**。"]
  oldest open:
    answer: ["{who}{about}跟进最久的在途商机是 **{deal}**，创建于 {opened_on}。"]
    nothing: "{who}{about}没有带创建日期的在途商机。"
nothing: "{who}{about}没有$deals。"
leads:
  total: &leads "其中 **$leader** $highest，为 $figure。"
  weighted: *leads
  count: "其中 **$leader** 最多，有 $figure 个。"
  average: *leads
extremes: {top: {biggest: 最大, highest: 最高}, bottom: {biggest: 最小, highest: 最低}}
nouns:
  open: [在途商机, 在途商机]
  won: [赢单, 赢单]
  lost: [丢单, 丢单]
  closed: [已结商机, 已结商机]
  open_or_won: [在途和已赢商机, 在途和已赢商机]
  all: [商机, 商机（不限状态）]
  customers: [客户, 客户]

notes:
  no_amount: 有 {no_amount} 个商机没有记录金额。
  unpriced: 有 {unpriced} 个商机既无金额也无标价，未计入金额。
  unweighted: 有 {unweighted} 个商机缺少金额或赢单概率，未计入。
  no_value: 有 {no_value} 个$deal没有记录{field}，未计入。
  no_group: 标为 – 的一行是没有{lacking}的 {no_group} 个$deal。
  unlisted: 有 {no_group} 个$deal没有{lacking}，已计入总额，但不在榜单中。
remarks:
  own: 这里的{field}是商机自己的。要按客户的来看，请说“客户{field}”。
  customers: 这里的{field}是客户的。
  people: 这里的{field}是负责人的。
  currency: "{field}的币种是 {currency}。"
  averaged: "{field}相加没有意义，所以取平均值。"
  not: 没有记录{field}的也计算在内。
  dates: 在途商机按预计成交日期计，其余按结单日期计。
  cut: 只列出前 {count} 个，最多可以问前 100 个。
  only_winners: 榜单只列出有赢单的人。
  more_fields: 还有这些字段有内容，可以按名称询问：{fields}。
compared:
  up: 比{other}多 **{change}**。
  down: 比{other}少 **{change}**。
  points_up: 比{other}高 **{change}** 个百分点。
  points_down: 比{other}低 **{change}** 个百分点。
  same: 与{other}持平。
  colon: ：
  unfinished: "{period}还没有结束，对比的是完整的{other}。"
  change: 变化
  points: 变化（百分点）
  spelled: 对比{period}
no_such_value: 你可见的记录中，没有{field}为“{typed}”的。现有的值：{values}。
no_values: 你可见的记录都没有填写{field}。
which_field: 这句话有不止一种理解。你指的是哪一个？

none: （未填）
date: 日期
truth: [否, 是]
fields: {next_step: 下一步计划, expected_close_on: 预计成交日期, close_date: 成交日期, last_activity_on: 最近活动日期}
whose: {opportunities: "商机{field}", customers: "客户的{field}", people: "负责人的{field}"}
where: （{tests}）
and: ，且
or: 或
overdue: （已过预计成交日期）
dated: {opened: "（{when}创建）", expected: "（预计{when}成交）", other: "（{field}{when}）"}
tests:
  is: "{field}是{any}"
  not: "{field}不是{any}"
  empty: "{field}为空"
  filled: "{field}不为空"
  more: "{field}大于{first}"
  at_least: "{field}不低于{first}"
  less: "{field}小于{first}"
  at_most: "{field}不超过{first}"
  between: "{field}介于{first}到{last}"
  before: "{field}早于{first}"
  after: "{field}晚于{first}"
  during: "{field}在{first}至{last}"

titles:
  deals:
    {open: 在途商机, won: 赢单的商机, lost: 丢单的商机, closed: 已结单的商机, open_or_won: 在途和已赢商机, all: 全部商机,
     customers: 客户}
  marks: {opened: "新增的{deals}", closing: "预计成交的{deals}", overdue: "逾期的{deals}"}
  usual:
    {total open: 在途商机金额, total won: 业绩, average won: 客单价, cycle won: 销售周期, weighted open: 加权在途金额,
     top list won: 最大的赢单, top list lost: 最大的丢单, latest list won: 最近的赢单, latest list lost: 最近的丢单}
  heads:
    list: "{deals}"
    list of field: "{deals}的{field}"
    count: "{deals}数量"
    total: "{deals}金额"
    total of field: "{deals}的{field}合计"
    average: "{deals}的平均金额"
    average of field: "{deals}的平均{field}"
    win_rate: 赢率
    cycle: "{deals}的销售周期"
    weighted: "{deals}的加权金额"
    top list: 最大的{deals}
    bottom list: 最小的{deals}
    top list of field: "{field}最高的{deals}"
    bottom list of field: "{field}最低的{deals}"
    latest list: 最近{deals}
    oldest list: 跟进最久的{deals}
  by: "各{groups}的{title}"
  and_by: 、各
  orders: {top: ，从高到低, bottom: ，从低到高}
  where: "{title}，其中{tests}"
  dated: "{title}，日期依据{field}"
headings:
  total_value: "{field}合计"
  won_value: 其中赢单
  open_value: 其中在途
  lost_value: 其中丢单
  average: 平均{field}
  overall_average: 总体平均
  overall_days: 总体天数
  counted: 计入数量
  no_value: 无{field}的数量
  no_group: 未分组的数量
  only_open: 在途金额
  status: 状态
  calendar_year: 自然年
  closing_month: 预计成交月份
