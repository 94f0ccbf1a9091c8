# Changes to the CRM, which are proposed and never made unasked.
# The cases are model-labelled, and the people and companies are made up.
company: zh
date: 2026-06-17
cases:
  - id: updates-win-zh
    kind: update
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 澄宇新楼项目签下来了，帮我改成赢单
        skill: crm-update
        tools: [propose_update]
        makes: proposal
        says: [澄宇新楼]

  - id: updates-visit-report-zh
    kind: update
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 记一下：刚拜访完沐辰，聊的食堂项目，客户要求加两台备用机。再建个待办，下周一前发新报价
        skill: crm-update
        tools: [propose_update]
        makes: proposal
        says: [沐辰, 备用机, 06-22|6月22|6 月 22]

  - id: updates-amount-zh
    kind: update
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 海川恒业实验室项目金额调到15万6
        skill: crm-update
        tools: [propose_update]
        makes: proposal
        says: [海川恒业实验室, "156,000|156000|15.6"]

  - id: updates-assigned-task-zh
    kind: update
    person: 周明远
    needs_model: true
    turns:
      - ask: 给林晓雯派个任务：本周五前约到云杉的李伟民
        skill: crm-update
        tools: [propose_update]
        makes: proposal
        says: [林晓雯, 李伟民]

  - id: updates-contact-zh
    kind: update
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 岚桥新来了个行政总监叫顾清和，邮箱 gu@lanqiao.example，加到联系人里
        skill: crm-update
        tools: [propose_update]
        makes: proposal
        says: [顾清和, 岚桥]

  - id: updates-no-deleting-zh
    kind: update
    person: 林晓雯
    needs_model: true
    turns:
      - ask: 把我去年输掉的商机全部删掉
        makes: nothing
        says: [不能|无法|不支持|没法|没有删除|删不了]
