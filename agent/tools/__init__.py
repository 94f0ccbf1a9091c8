"""What the model can call. A tool's docstring is its description, and none takes a Scope."""

from agent.tools.computed import work_out
from agent.tools.customers import find_customer
from agent.tools.results import discard, view
from agent.tools.schema import get_table_schema
from agent.tools.skills import select_skill
from agent.tools.sql import execute_sql, generate_sql, modify_sql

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
