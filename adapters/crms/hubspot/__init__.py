"""HubSpot, through its dated API and a Service Key."""

from adapters.crms.hubspot.api import API_URL
from adapters.crms.hubspot.connector import HubSpot

__all__ = ["API_URL", "HubSpot"]
