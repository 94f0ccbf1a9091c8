"""What every chat platform has in common: the message model, the Platform protocol, pacing and delivery."""
