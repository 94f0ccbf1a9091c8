"""Which customers are at risk, how the pipeline moved, and how the quarter will end. See docs/risk.md."""

from agent.crm.risk.assessment import Assessment, CustomerRisk, Level, assess
from agent.crm.risk.availability import Off
from agent.crm.risk.backtesting import backtest
from agent.crm.risk.findings import Evidence, Finding, Reason
from agent.crm.risk.forecasting import Forecast, Outlook, forecast
from agent.crm.risk.movement import Movement, pipeline_movement
from agent.crm.risk.settings import RiskSettings, SignalName, load_settings
from agent.crm.risk.wording import Wording

__all__ = [
    "Assessment", "CustomerRisk", "Evidence", "Finding", "Forecast", "Level", "Movement", "Off", "Outlook",
    "Reason", "RiskSettings", "SignalName", "Wording", "assess", "backtest", "forecast", "load_settings",
    "pipeline_movement",
]  # fmt: skip
