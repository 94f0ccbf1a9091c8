# Questions put to the demo's documents, model-labelled. Those at even places were tuned on.
# `answered` gives words of the section that answers each. The documents answer none of `unanswered`.
en:
  answered:
    How much does the Breeze 800 cost?: List prices
    What is the price of the Gale Max?: List prices
    What is our return policy?: Return window
    Can a customer return an opened Filter Pack?: Return window
    How do I handle the price objection?: price is too high
    The customer says we are too expensive: price is too high
    How do we beat Aerovane?: Aerovane
    What are PureHaven's weaknesses?: PureHaven
    How long is the warranty?: Warranty
    Does the warranty cover filters?: Warranty
    How much discount can I offer?: Discount
    Who approves a 15% discount?: Discount
    What are our payment terms?: Payment
    How long is a quote valid?: Payment
    What should I ask on a discovery call?: Discovery
    They have no budget, what should I do?: no budget
    My customer has gone quiet, what now?: quiet
    The buyer is worried about noise: noisy
    How long does a refund take?: Refunds
    Can an order be cancelled?: Refunds
    Which product costs $900?: List prices
    Battle card for Nimbusline: Nimbusline
  unanswered:
    - Which deals did I lose to Aerovane last year?
    - How many Breeze 400 units did we sell in March?
    - What is my average discount by customer?
    - Which of my customers have not ordered filters since May?
    - Show my pipeline except Harborview
    - Who on my team made the most calls this week?
    - How many orders were returned last month?
    - Which customers are waiting for a refund?
    - What is the budget of the Kestrel deal?
    - When is my next call with Alderwick?
    - Revenue by product and region
    - Why is my win rate down?
    - Which deals have a quote out?
    - Who is my manager?
    - How many customers do I have?
    - List my orders
    - Does the Breeze 400 have Wi-Fi?
    - What is the price of the Tornado X9?
    - What is our parental leave policy?
    - Do we ship to Canada?
    - What is the weather like today?
    - Write an email to my customer
    - Thanks, that helps
    - What about last week?
zh:
  answered:
    清风800多少钱？: 产品价格
    劲风Max的价格是多少？: 产品价格
    我们的退货政策是什么？: 退货期限
    拆封的滤芯能退货吗？: 退货期限
    价格异议怎么处理？: 嫌贵
    客户说太贵了怎么办？: 嫌贵
    怎么和蓝穹竞争？: 蓝穹
    净呼吸有什么弱点？: 净呼吸
    保修期多久？: 质保
    质保包含滤芯吗？: 质保
    我最多能给多少折扣？: 折扣
    15%的折扣谁来批准？: 折扣
    付款条件是什么？: 付款
    报价的有效期多长？: 付款
    第一次通话该问什么？: 需求挖掘
    客户没有预算怎么办？: 没有预算
    客户一直不回复怎么办？: 不回复
    客户担心噪音大: 噪音
    退款要多久？: 退款
    订单可以取消吗？: 退款
    哪个产品是¥6,000？: 产品价格
    遇到沐风源怎么应对？: 沐风源
  unanswered:
    - 去年我有哪些单子输给了蓝穹？
    - 三月份清风400卖了多少台？
    - 按客户看我的平均折扣
    - 我的哪些客户五月以后没买过滤芯？
    - 除了云杉以外我的商机
    - 本周团队里谁的通话最多？
    - 上个月有多少订单退货？
    - 哪些客户在等退款？
    - 澄宇项目的预算是多少？
    - 我下次和柏睿通话是什么时候？
    - 按产品和地区看收入
    - 我的赢单率为什么下降？
    - 哪些商机已经报价？
    - 我的经理是谁？
    - 我有多少客户？
    - 列出我的订单
    - 清风400支持蓝牙吗？
    - 旋风X9的价格是多少？
    - 公司的产假政策是什么？
    - 我们发货到新加坡吗？
    - 今天天气怎么样？
    - 给客户写一封邮件
    - 谢谢，很有帮助
    - 那上周呢？
