"""The model's part: the graph, its middleware, tools and prompts, and the check of its figures."""
