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
  - contract agreement 合同
  - 价格 报价 价钱 太贵 有点贵 嫌贵 折扣 优惠 费用 price
  - 折扣 打折 优惠 discount percent_off
  - 预算 经费 budget
  - 法务 legal
  - 上线 go-live
  - 交期 交货 到货 交付
  - 噪音 噪声 吵
  - 合同 协议 contract agreement

# Regular expressions for what stands beside a topic.
qualifiers:
  last_call: (?:(?:on|in|during|at) (?:the|our|my|their|his|her) )?(?:last|latest|most recent|previous) (?:call|meeting|conversation|time)|在?(?:上一?[次通]|最近一[次通]|最后一[次通])的?(?:通话|电话|会议)?[里中上]?
  any_call: \s(?:on|in|during) (?:the |our |my |a |any )?(?:calls?|conversations?|meetings?|transcripts?)$|\s(?:at all|so far|ever)$
  opens_a_time: (?:on|in|during|over|since|this|last|today|yesterday)\b
  preposition: ^(?:on|in|during|over) (?:the )?|^在
  day: \b(?:today|tomorrow|next week|(?:mon|tues|wednes|thurs|fri)day)\b|[今明后]天|下?周[一二三四五]|下周
  quarter: quarter|\b[qh]\d|fiscal|\bfy|季|财年|半年
  condition: >-
    \b(?:not|but|or|besides|except|without|other than|before|after|since|until|when|if|why|how|what|who|recently|lately|ago|most|today|yesterday)\b|\b(?:last|this|first|the) (?:call|meeting|week|month|quarter|year)\b|[,;?]\s|[，；？、]|或|但|除了|以外|之[前后]|最多|最近|上次|通话|没有?提|什么|多少|几次
promise: \b(?:i|we)(?:['’]ll| will| can| shall| promise|(?:['’]m| am|['’]re| are) going to)\b(?!['’]t| not)|\blet me (?:send|get|check)\b|我们?(?:会|可以|来|保证|回去|回头)|[发给寄]给?您
