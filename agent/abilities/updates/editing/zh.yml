fields:
  opportunities:
    stage: [阶段, 销售阶段, 商机阶段]
    status: [状态]
    amount: [金额, 商机金额, 预计金额, 合同金额, 合同额]
    expected_close_on: [成交日期, 预计成交日期, 预计成交时间, 预计成交, 成交时间, 结单日期, 关单日期, 关单时间, 签约日期, 签约时间, 预计签约时间, 日期]
    next_step: [下一步, 下一步计划, 下一步行动]
    probability: [赢率, 概率, 成交概率, 赢单率]
    loss_reason: [输单原因, 丢单原因, 原因]
    name: [名称, 名字, 商机名称]
  customers:
    name: [名称, 名字, 客户名称]
    industry: [行业]
    region: [区域, 地区]
    employees: [员工人数, 员工数, 人数]
  contacts:
    name: [姓名, 名字]
    title: [职位, 职务]
    email: [邮箱, 电子邮箱]
    phone: [电话, 手机, 手机号, 电话号码]
    is_decision_maker: [决策人]
  conversations:
    summary: [内容]
nothing: [（空）, 空, 空白]
"true": [是, 对, 有]
"false": [否, 不是, 没有]
comma: 、

days:
  weekday: "[{this: 本 | 这 [个]} | {next_week: 下 [个]}] (周 | 星期 | 礼拜) <weekday>"
  end:
    - "({month: 月} | {quarter: 季度 | 季} | {year: 年}) (底 | 末)"
    - "{period} 月 <twice> 底"
    - "{period} (底 | 末 | [的] 最后一天)"
  from_today: <length> (后 | 以后 | 之后)
  shift: <length>
phrase_parts:
  length: "{count: <number>} [个] ({day: 天} | {week: 周 | 星期 | 礼拜} | {month: <a_month_long> 月} | {quarter: 季度})"
  twice: /(?<=月月)/ # 3月月底
  a_month_long: /(?<=个)/ # 三月 is March, and 三个月 is three months
  weekday: "{mon: 一} | {tue: 二} | {wed: 三} | {thu: 四} | {fri: 五} | {sat: 六} | {sun: 日 | 天}"

about: "{name}：{reason}"
unfit:
  lacking: 这个 CRM 没有 {columns}。
  no_table: 公司 CRM 不接受从这里写入这类记录。
  not_taken: 公司 CRM 不接受从这里写入{field}的这个值。
  no_field: 没有可以修改的“{typed}”字段。可以修改的有：{fields}。
  computed: "{field}由 CRM 自动计算或在 CRM 中只读，不能手动设置。"
  needed: "{field}不能为空。"
  no_stage: 没有“{typed}”这个阶段。可选的阶段有：{stages}。
  which_stage: “{typed}”指哪个阶段：{stages}？
  status: 商机可以标记为赢单或输单。要重新打开，请给出阶段：{stages}。
  no_choice: "{field}不能是“{typed}”。可选的有：{choices}。"
  no_flag: "{field}只能填“是”或“否”，不能是“{typed}”。"
  no_number: "{field}是数字，我看不懂“{typed}”。请写成 500000 或 50万。"
  two_numbers: “{typed}”是 {whole}，还是带小数的数？请去掉分隔符，或只写两位小数。
  currency: 这里的金额以 {currency} 计，“{typed}”不是。请换算成 {currency}。
  range: "{field}要在 {low} 到 {high} 之间。"
  not_whole: "{field}是整数，“{typed}”不是。"
  no_day: "{field}是日期，我看不懂“{typed}”。请写成“3月15日”这样，也可以带上年份。"
  two_days: “{typed}”是 {first} 还是 {second}？请写成其中一个。
  which_day: “{typed}”指哪一天？请给出具体日期，例如 {last}。
  nothing_to_shift: 原来没有日期，无法顺延。请直接给出日期。
  closed_ahead: 已经赢单或输单的商机，成交日期不能是还没到的 {day}。要重新打开，请给出阶段。
  no_note: 备注写什么？请写在冒号后面，例如“给华辰加个备注：想先试点”。
  too_long: "{field}最多 {limit} 个字。"
  no_email: “{typed}”不是邮箱地址。
  not_found: 在你能查看的记录里没有找到。
  not_owner: 只有{name}的负责人及其上级可以修改它。
  too_many: 共有 {count} 个商机，一张卡片最多 {limit} 个。请缩小范围，例如某个人或某个阶段的商机。
  unchanged: CRM 里已经是这些值，不需要修改。
  read_only: 这里的 CRM 是只读的，需要管理员设置 SALESCOACH_UPDATES_WEBHOOK_URL。
  gone: 这张卡片太旧，不能从这里编辑。请重新查看这条记录。
  not_asker: 只有提出修改的人可以编辑它。
  decided: 这项修改已经处理，不能再编辑。请重新查看这条记录，再点“编辑”。
  too_many_to_edit: 超过 {limit} 条记录的卡片不能用表单编辑。请取消它，再按你想要的说一次。
