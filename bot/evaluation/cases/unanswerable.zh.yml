# Questions about things that no record holds.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: unanswerable-receivables-zh
    kind: unanswerable
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 澄宇还有多少尾款没付？
        refuses: true

  - id: unanswerable-expenses-zh
    kind: unanswerable
    person: 周明远
    needs_model: true
    turns:
      - ask: 团队上个月差旅费报销了多少？
        refuses: true

  - id: unanswerable-birthday-zh
    kind: unanswerable
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 云杉的李伟民生日是哪天？
        refuses: true

  - id: unanswerable-invoice-zh
    kind: unanswerable
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 岚桥扩容项目的发票号是多少？
        refuses: true

  - id: unanswerable-advertising-zh
    kind: unanswerable
    person: 韩雪松
    needs_model: true
    turns:
      - ask: 今年抖音投放的获客成本是多少？
        refuses: true
