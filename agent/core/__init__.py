"""What everything else stands on: the Scope, errors, and the agent's own tables."""
