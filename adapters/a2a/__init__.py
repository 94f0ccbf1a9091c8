"""The Agent2Agent protocol, on its official SDK: serving tasks, and asking other agents."""
