all_snoozed: 除暂不提醒的以外，没有客户处于风险中。
undo: 撤销
bring_back: 恢复提醒：{customer}
brought_back: "{name}已恢复 **{customer}** 的提醒。如果仍有风险，下一份简报会列出。"
unknown: 未知
history_since: 历史记录最早只到{day}。上周的总额按已知最早的金额计算，此前的金额调整和推迟没有计入。
no_history: 还没有变更历史。上周的总额按今天的金额计算，金额调整和推迟无从得知。
