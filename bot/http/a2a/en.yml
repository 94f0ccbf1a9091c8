decide: Reply to this task with `approve` or `cancel`. No other reply decides it.
replaced: This task's answer is no longer kept. An edit or a resumption replaced it, or it has expired.
agent_down: "{name} gave no answer, so this may be incomplete. Try again later; an admin can run salescoach doctor."
