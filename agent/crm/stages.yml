# What stages are usually called, from the first step of a funnel to the last. A stage is known by the longest of
# these that its name holds, and an English one may go on: "qualif" is in "Qualified to buy".
- [new, lead, suspect, prospect, inbox, identif, target, inbound, cold, mql, 新建, 新商机, 线索, 潜在, 发现机会]
- [contact, outreach, approach, engag, connect, initial, intro, appointment, meeting, 初步, 初次, 接洽, 接触, 联系, 拜访]
- [qualif, sql, interest, 意向, 验证客户, 资格, 商机确认, 确认商机, 立项]
- [discover, needs, requirement, scoping, analysis, 需求, 调研]
- [demo, presentation, solution, value prop, 演示, 方案, 产品介绍, 技术交流]
- [evaluat, trial, pilot, poc, proof of, validat, decision maker, perception, 试用, 测试, 验证, 评估, 决策人]
- [propos, quot, offer, pricing, bid, tender, rfp, 报价, 提案, 投标, 招标, 方案报价]
- [negotiat, review, 谈判, 商务, 议价, 协商, 审核]
- [verbal, commit, 口头, 承诺, 中标]
- [contract, legal, procurement, paperwork, signature, signing, closing, 合同, 签约, 签单, 法务]
