"""The company's CRM, kept in step by the clock."""

from bot.refreshing.sync.settings import SyncSettings
from bot.turn.feature import Feature

FEATURE = Feature(settings=SyncSettings)
