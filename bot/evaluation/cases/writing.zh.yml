# Drafts, which must use the records and keep internal matters out.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: writing-wechat-zh
    kind: writing
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 给海川康泰写条微信，跟进6月9号那次拜访，回应一下他们担心的问题
        skill: sales-writing
        makes: document
        says: [维护|滤芯, 您]

  - id: writing-talk-track-zh
    kind: writing
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 下周一要跟柏睿聊分部项目，帮我写个话术
        skill: sales-writing
        makes: document
        says: [食堂, 异味]

  - id: writing-daily-report-zh
    kind: writing
    person: 林晓雯
    turns:
      - ask: 帮我写今天的日报
        makes: document
        says: [云杉]

  - id: writing-proposal-summary-zh
    kind: writing
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 给海川恒业的郑总写一页实验室项目的方案摘要
        skill: sales-writing
        makes: document
        says: [清风800, "143,000|143000|14.3"]

  - id: writing-translated-zh
    kind: writing
    person: 黄诗涵
    needs_model: true
    turns:
      - ask: 写封邮件告诉客户刘总：报价有效期到7月31日，请他尽快确认
        skill: sales-writing
        makes: document
      - ask: 改成英文的
        makes: document
        says: [July 31|31 July]

  - id: writing-comment-reply-zh
    kind: writing
    person: 陈嘉树
    needs_model: true
    turns:
      - ask: 有人在我们公众号留言“医净Pro多少钱？能便宜点吗”，帮我写条公开回复
        skill: sales-writing
        makes: document
        says: [私信|私聊|私下|单独|后台]
