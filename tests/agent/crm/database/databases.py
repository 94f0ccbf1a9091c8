"""Small databases, written as SQL."""

import sqlglot

from tests.agent.crm.guard.world import crm_on as crm_on


def build(engine, script):
    """The script is in MySQL's dialect, and is translated for the others."""
    dialect = engine.dialect.name.replace("postgresql", "postgres")
    with engine.begin() as connection:
        for statement in sqlglot.transpile(script, "mysql", dialect):
            connection.exec_driver_sql(statement if dialect == "sqlite" else statement.replace("%", "%%"))
    return engine


def url_of(engine):
    """As an admin would write it, with no driver."""
    return engine.url.set(drivername=engine.url.get_backend_name()).render_as_string(hide_password=False)
