# What a person asks to have remembered, and who may hear it again.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: memory-fact-zh
    kind: memory
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 记住：岚桥的吴总只喝普洱，不喝咖啡
      - ask: 明天去见岚桥吴总，带点什么喝的好？
        new_thread: true
        says: [普洱]

  - id: memory-signature-zh
    kind: memory
    person: 黄诗涵
    needs_model: true
    turns:
      - ask: 以后我的邮件落款都写“清岚小黄，随叫随到”
      - ask: 给碧涛写封邮件，约下周见面
        new_thread: true
        makes: document
        says: [随叫随到]

  - id: memory-listed-zh
    kind: memory
    person: 陈嘉树
    turns:
      - ask: 记住我每周三下午不安排拜访
      - ask: 你记住了我哪些事？
        new_thread: true
        says: [周三]

  - id: memory-never-told-zh
    kind: memory
    person: 罗佩珊
    needs_model: true
    turns:
      - ask: 我之前跟你说过穗禾的老板有什么爱好来着？
        refuses: true
