"off": CRM 目录中没有 {lacking}，所以此功能未开启。管理员可以在 crm.yml 中添加映射。
no_customer: 在你可见的客户和联系人中没有找到“{name}”。
order: 订单 {order}
found: 这是订单 **{order}**。
found_with_status: 订单 **{order}**：{status}。
statuses: {placed: 已下单, shipped: 已发货, delivered: 已签收, returned: 已退货, cancelled: 已取消}
facts: {product: 产品, quantity: 数量, amount: 金额, status: 状态, ordered_on: 下单日期, delivered_on: 签收日期}

which: 你指的是哪个订单？
which_of_many: 你指的是哪个订单？如果都不是，请输入订单号。
no_such_place: 列表里没有这个订单，请输入订单号。
no_such_order: 在你可见的订单中没有找到“{order}”。
no_orders: 在你可见的订单中没有找到{customer}的订单。
no_order_yet: 是哪个订单？请给出订单号或客户，比如“订单 1042 能退吗？”
by_id:
  return: 订单“{order}”能退吗？
  look_up: 查一下订单“{order}”
ask_again:
  return: "{customer}的订单能退吗？"
  look_up: "{customer}的订单到哪了？"

verdict:
  open: "**可以退**，还剩 {count} 天。订单 {order} 于 {delivered_on} 签收，{days} 天退货期到 {last_day} 截止。"
  last_day: "**可以退**，但今天是最后一天。订单 {order} 于 {delivered_on} 签收，退货期为 {days} 天。"
  closed: "**不能退**。订单 {order} 于 {delivered_on} 签收，{days} 天退货期已在 {last_day} 截止。"
  not_delivered: "**暂时不能退**。订单 {order} 还没有签收，{days} 天退货期从签收后开始计算。"
  cancelled: "**不能退**。订单 {order} 已取消，无需退货。"
  returned: "**不能退**。订单 {order} 已经退过货了。"
  unknown: "**无法判断**。CRM 中没有订单 {order} 的签收日期，而 {days} 天退货期要从签收算起。"

policy:
  query: 退货政策
  says: 以上只核对了订单状态和日期。政策原文：“{passage}”[1]
  none: 资料中没有找到退货政策。{days} 天的退货期来自设置 SALESCOACH_RETURN_DAYS。
  differs: 政策中的天数与设置不同。这里按设置 SALESCOACH_RETURN_DAYS 的 {days} 天计算，答复客户前请先核实。

phrases:
  return:
    - (<this> | <place>) <can_return>
    - "[<order>] <id> <this> <can_return>"
    - "{customer} [的] <latest> 订单 <can_return>"
  look_up:
    - "[(查 [询] | 查看 | 看 | 找) [下 | 查 | 看]] <order> <id> [[的] (状态 | 详情 | 情况) | 到哪了]"
    - "{customer} [的] <latest> 订单到哪了"
phrase_parts:
  id: "[number | no [.] | id] ([# | :] “ {id} ” | <code>)"
  code: '/[#:]? ?“?(?P<id>(?=[a-z0-9_:./-]*\d)[a-z0-9][a-z0-9_:./-]*)”?/'
  order: (订单 | 单号) [号 | 编号]
  this: "[(这 | 那 | 该 | 此) [个 | 一] [个 | 笔 | 单 | 件 | 张] [订单 | 单子 | 商品] | 它 | 订单]"
  place: "{place: 第 <number> | 最后一} [个 | 笔 | 单 | 条] [订单]"
  number: /[一二三四五六七八九十\d]+/
  latest: "[{latest: (最近 | 最新 | 上) [的] [一] [个 | 笔 | 次] [的]}]"
  can_return: >-
    [现在] [还] (能不能 | 可不可以 | 能否 | 是否可以 | 可以 | 能 | 可 | 支持) [申请] 退 [货 | 款 | 掉]
    | [还] 在退货期 [内 | 里] | 过退货期了
