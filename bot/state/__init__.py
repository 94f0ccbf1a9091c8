"""The state database: its engines, tables and migrations, the audit log and the vault."""
