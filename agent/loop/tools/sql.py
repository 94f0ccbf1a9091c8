from langchain.tools import tool

from agent.conversation.events import Listing, Ran
from agent.core.errors import InputRefused
from agent.crm.database import Result
from agent.crm.labels.results import ordered_and_labelled
from agent.loop.prompts import as_data
from agent.loop.state import Runtime, TurnContext
from agent.loop.tools.results import listed

MAX_AUDITED = 20_000


@tool
def execute_sql(runtime: Runtime, sql: str = "", sql_id: str = "", title: str = "", show: bool = True) -> str:
    """Run one SELECT, given as `sql` or by an earlier `sql_id`, and get its first rows.

    The person sees the whole result as a table headed `title`, unless `show` is false.
    """
    turn = runtime.context
    if not (sql or sql_id):
        raise InputRefused("Give `sql`, or the `sql_id` of an earlier query.")
    sql = sql or turn.thread.query(sql_id).sql
    result, labels = ordered_and_labelled(audited_query(turn, sql), turn.lookup(), turn.asker.language)
    return listed(turn, Listing(result, title[:100], labels.headings, labels.formats, show), sql)


@tool
def generate_sql(sql: str, runtime: Runtime) -> str:
    """Check a SELECT and keep it under a sql_id without running it. execute_sql makes the same checks."""
    return _keep(runtime.context, sql)


@tool
def modify_sql(sql_id: str, old: str, new: str, runtime: Runtime) -> str:
    """Copy an earlier query with `old`, which must occur once, replaced by `new`. Gives a new sql_id."""
    sql = runtime.context.thread.query(sql_id).sql
    if not old or sql.count(old) != 1:
        raise InputRefused(f"`old` must occur once, and occurs {sql.count(old)} times in: {sql}")
    return _keep(runtime.context, sql.replace(old, new))


def audited_query(turn: TurnContext, sql: str) -> Result:
    try:
        result = turn.crm.query(sql, turn.asker.scope, turn.asker.today, turn.question.stop)
    except InputRefused:
        turn.question.ran.append(Ran(sql[:MAX_AUDITED], None))
        raise
    turn.audit(result)
    return result


def _keep(turn: TurnContext, sql: str) -> str:
    turn.crm.check(sql, turn.asker.scope, turn.asker.today)
    return as_data({"sql_id": turn.thread.keep_query(sql), "sql": sql})
