decide: Reply to this task with `approve` or `cancel`. No other reply decides it.
replaced: An edit or a resumption has taken this task's place.
agent_down: "{name} gave no answer, so this may be incomplete. Try again later; an admin can run salescoach doctor."
