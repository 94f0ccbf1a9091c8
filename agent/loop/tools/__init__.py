"""What the model can call. A tool's docstring is its description, and none takes a Scope."""

from agent.loop.tools.computed import work_out
from agent.loop.tools.customers import find_customer
from agent.loop.tools.results import discard, view
from agent.loop.tools.schema import get_table_schema
from agent.loop.tools.skills import select_skill
from agent.loop.tools.sql import execute_sql, generate_sql, modify_sql

TOOLS = (
    select_skill,
    view,
    discard,
    get_table_schema,
    find_customer,
    generate_sql,
    modify_sql,
    execute_sql,
    work_out,
)
