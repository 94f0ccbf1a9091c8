"""Speaks to chat platforms. Knows nothing of CRMs or models."""
