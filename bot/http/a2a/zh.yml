decide: 请在此任务中回复“确认”（approve）或“取消”（cancel）。其他回复不会作出决定。
replaced: 此任务的回答已不再保留：它已被编辑或恢复后的任务取代，或已过期。
agent_down: "{name} 没有给出回答，因此内容可能不完整。请稍后再试；管理员可以运行 salescoach doctor。"
