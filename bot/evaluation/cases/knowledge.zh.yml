# Questions that the company's documents answer.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: knowledge-payment-zh
    kind: knowledge
    person: 林晓雯
    turns:
      - ask: 企业客户的付款条件是什么？
        says: [30 天|30天|三十天]
        sources: [价格表]

  - id: knowledge-too-expensive-zh
    kind: knowledge
    person: 陈嘉树
    turns:
      - ask: 客户嫌贵怎么办？
        says: [三年|3年|3 年]
        sources: [销售手册]

  - id: knowledge-gone-quiet-zh
    kind: knowledge
    person: 黄诗涵
    turns:
      - ask: 客户两周不回复了，该怎么办？
        says: [检测数据|有用的材料]
        sources: [销售手册]

  - id: knowledge-refund-time-zh
    kind: knowledge
    person: 孙立恒
    needs_model: true
    turns:
      - ask: 退款多久能到账？
        says: [十个工作日|10个工作日|10 个工作日]
        sources: [退货政策]

  - id: knowledge-discount-zh
    kind: knowledge
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 客户要八折，得找谁批？
        says: [销售总监]
        sources: [价格表]

  - id: knowledge-units-needed-zh
    kind: knowledge
    person: 王思齐
    needs_model: true
    turns:
      - ask: 240平的办公室全用清风800，要几台？按标价一共多少钱？
        says: ["33,000|33000|3.3万|3.3 万"]
        sources: [价格表]
