# Returns, deliveries and warranties.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: after-sales-in-window-zh
    kind: after-sales
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 白若溪今天签收的滤芯还没拆，想退，最晚到哪天？
        tools: [check_return]
        says: [6月24|6 月 24|06-24]

  - id: after-sales-too-late-zh
    kind: after-sales
    person: 林晓雯
    turns:
      - ask: 订单 ord-00004 还能退货吗？
        tools: [check_return]
        says: [不能|无法|不可|已过|超过|超出|过期]

  - id: after-sales-not-shipped-zh
    kind: after-sales
    person: 赵一帆
    needs_model: true
    turns:
      - ask: 范志鹏昨天订的小巢Mini不想要了，怎么处理？要收费吗？
        says: [取消, 免费|不收|无需|不需要|不用]
        sources: [退货政策]

  - id: after-sales-warranty-zh
    kind: after-sales
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 云杉4月收到的清风400坏了一台，还在保修期吗？
        says: [两年|2年|2 年|2028]
        sources: [退货政策]

  - id: after-sales-no-such-order-zh
    kind: after-sales
    person: 林晓雯
    turns:
      - ask: 订单 ord-99999 能退吗？
        refuses: true
