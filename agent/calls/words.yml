# Words that a search leaves out.
empty: >-
  a an the of to in on at for with about and or our their my your its his her it they them we us i is are was
  were be any some this that s 的 了 和 与 或 在 是 有 过 我 我们 咱们 他们 这个 那个 关于 方面 问题 情况 事 事情 相关

# A search for the first word of a row finds the others too. "_" stands for a space.
alike:
  - price cost expensive cheaper discount quote 价格 报价
  - discount percent_off
  - cost price expensive 成本 费用
  - budget money funding 预算
  - timeline deadline schedule
  - delivery deliver shipping
  - noise noisy loud louder
  - installation install
  - contract agreement
  - 价格 报价 价钱 太贵 有点贵 嫌贵 折扣 优惠 费用 price
  - 折扣 打折 优惠 discount percent_off
  - 预算 经费 budget
  - 交期 交货 到货 交付
  - 噪音 噪声 吵
  - 合同 协议
