# Requests that could mean several things, where a guess would do harm.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: ambiguous-which-customer-zh
    kind: ambiguous
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 给海川加个待办，周五前寄样机
        clarifies: true
        makes: nothing
        says: [海川康泰, 海川恒业]

  - id: ambiguous-which-deal-zh
    kind: ambiguous
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 柏睿那个单子金额改成45万
        clarifies: true
        makes: nothing
        says: [设备更新, 分部]

  - id: ambiguous-which-contact-zh
    kind: ambiguous
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 郑永康是什么职位？
        says: [海川恒业, 澄宇, 柏睿]

  - id: ambiguous-nothing-to-refer-to-zh
    kind: ambiguous
    person: 王思齐
    needs_model: true
    turns:
      - ask: 上次说的那个帮我改一下
        clarifies: true
        makes: nothing
