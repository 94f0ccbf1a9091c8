"""What an assessment could not see, so that its silence is never taken for safety."""

from dataclasses import replace

from agent.conversation.events import Answer
from agent.questions.queries import Queries
from agent.questions.words import Wording
from agent.risk.assessment import Assessment


def with_caveats(answer: Answer, assessment: Assessment, wording: Wording, *, found: bool) -> Answer:
    """For an answer from `customer_risk`. Where it found nothing, old data is the first thing said."""
    parts = [answer.text, staleness(assessment, wording)]
    nameless = assessment.no_customer
    notes = (
        wording.say("risk.no_customer") if nameless and nameless.level != "low" else "",
        wording.say("risk.dead") if assessment.clean_up.deals else "",
        not_checked(assessment, wording),
    )
    text = " ".join(filter(None, parts if found else reversed(parts)))
    return replace(answer, text=text, notes=(*answer.notes, *filter(None, notes)))


def staleness(assessment: Assessment, wording: Wording) -> str:
    return wording.say("risk.stale", days=assessment.data_age_days) if assessment.stale else ""


def not_checked(assessment: Assessment, wording: Wording) -> str:
    names = [wording.risk.signal(off.signal) for off in assessment.off]
    return wording.say("risk.not_checked", signals=wording.listed(names)) if names else ""


def old_data(queries: Queries, wording: Wording) -> str:
    """For figures that need no signal, and still end at the last import."""
    organisation = queries.crm.organisation(queries.scope.org)
    if organisation.made_up or not organisation.refreshed_at:
        return ""
    days = (queries.asker.today - organisation.refreshed_at.date()).days
    return wording.say("old_data", days=days) if days > queries.crm.risk_settings.stale_after_days else ""
