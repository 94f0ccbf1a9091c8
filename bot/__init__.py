"""Puts the agent, the adapters and the scheduler together. Only this package reads the environment."""
