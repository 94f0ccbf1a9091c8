# Questions about what was said on calls.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: calls-budget-zh
    kind: calls
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 昨天柏睿说预算够买多少台？
        says: [18台|18 台|十八台]

  - id: calls-worry-zh
    kind: calls
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 6月9号拜访海川康泰，客户对后期使用有什么担心？
        says: [维护]

  - id: calls-who-mentioned-zh
    kind: calls
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 哪个客户跟我说过净呼吸一周就能到货？
        says: [云杉]

  - id: calls-who-was-there-zh
    kind: calls
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 今天早上云杉那通是跟谁聊的？对方是决策人吗？
        says: [宋晓燕, 不是|并非|非决策|否]

  - id: calls-coaching-zh
    kind: calls
    person: 周明远
    needs_model: true
    turns:
      - ask: 林晓雯今天跟云杉的通话，异议处理哪里做得不好？引用下原话
        says: [一分钱一分货]
