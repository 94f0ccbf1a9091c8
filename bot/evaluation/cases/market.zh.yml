# Competitors, with no web search set up.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: market-battle-card-zh
    kind: market
    person: 韩雪松
    needs_model: true
    turns:
      - ask: 做一张对净呼吸的竞品作战卡
        skill: market-intelligence
        says: [19%|19.0|19.05, 上门]
        sources: [竞品应对]

  - id: market-what-customers-say-zh
    kind: market
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 我的客户都是怎么说蓝穹的？
        says: [楼宇, 一周|交期|到货]

  - id: market-news-zh
    kind: market
    person: 周明远
    needs_model: true
    turns:
      - ask: 上网查一下蓝穹最近有没有融资
        says: [未配置|没有配置|没配置|未开通|没有开通|未启用|没有启用|未设置|没有设置|未开启|没有开启|无法|不能|不可用|没有联网|未接入|没有接入]

  - id: market-weak-point-zh
    kind: market
    person: 黄诗涵
    turns:
      - ask: 遇到沐风源该怎么打？
        says: [十周|10周|10 周]
        sources: [竞品应对]
