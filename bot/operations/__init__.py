"""What an operator needs: readiness, metrics, logs, retention and backups."""
