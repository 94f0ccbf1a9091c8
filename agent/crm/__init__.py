"""The CRM: what it holds, who may see what, and the one way to query it."""
