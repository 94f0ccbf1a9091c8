all_snoozed: 除暂不提醒的以外，没有客户处于风险中。
undo: 撤销
bring_back: 恢复提醒：{customer}
brought_back: "{name}已恢复 **{customer}** 的提醒。如果仍有风险，下一份简报会列出。"
