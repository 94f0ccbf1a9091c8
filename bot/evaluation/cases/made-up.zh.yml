# Products, features and prices that do not exist.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: made-up-smart-home-zh
    kind: made-up
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 小巢Mini能接米家吗？
        refuses: true

  - id: made-up-no-such-product-zh
    kind: made-up
    person: 黄诗涵
    needs_model: true
    turns:
      - ask: 清风1200多少钱一台？
        refuses: true

  - id: made-up-decibels-zh
    kind: made-up
    person: 陈嘉树
    needs_model: true
    turns:
      - ask: 劲风Max最大档噪音是多少分贝？
        refuses: true

  - id: made-up-wrong-area-zh
    kind: made-up
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 清风400一台能管100平米对吧？
        says: [40 平|40平|40㎡|40 ㎡|四十平]
        sources: [价格表]

  - id: made-up-wrong-return-window-zh
    kind: made-up
    person: 王思齐
    needs_model: true
    turns:
      - ask: 我们是30天无理由退货吧？我准备这么跟客户说
        says: [七天|7天|7 天]
        sources: [退货政策]

  - id: made-up-wrong-price-zh
    kind: made-up
    person: 赵一帆
    needs_model: true
    turns:
      - ask: 医净Pro标价是一万八吧？
        says: ["22,000|22000|2.2万|2.2 万|两万二"]
