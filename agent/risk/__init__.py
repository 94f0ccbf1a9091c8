"""Who is at risk, how the pipeline moved, and how the quarter will end. See docs/use/briefings.md."""

from agent.risk.assessment import Assessment, CustomerRisk, Level, assess
from agent.risk.availability import Off
from agent.risk.backtest import backtest
from agent.risk.findings import Evidence, Finding, Reason
from agent.risk.forecast import Forecast, Outlook, forecast
from agent.risk.movement import Movement, pipeline_movement
from agent.risk.settings import RiskSettings, SignalName, load_settings
from agent.risk.words import Wording

__all__ = [
    "Assessment", "CustomerRisk", "Evidence", "Finding", "Forecast", "Level", "Movement", "Off", "Outlook",
    "Reason", "RiskSettings", "SignalName", "Wording", "assess", "backtest", "forecast", "load_settings",
    "pipeline_movement",
]  # fmt: skip
