"""Changes to the CRM: proposed as typed operations, and applied once a person approves."""
