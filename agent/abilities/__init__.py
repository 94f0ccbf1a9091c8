"""What the assistant does beyond querying the CRM, one folder each."""
