"""The built-in CRM on PostgreSQL: a schema of its own in the state database, with a log of its changes."""

from sqlalchemy import Connection, Engine, func, select

from bot.state.crm_rows import has_ids
from bot.state.engines import migration_lock, state_engine
from bot.state.migrations import migrate, revisions
from bot.state.schema import tables_of

SCHEMA = "salescoach_crm"
# Writers take turns, as in SQLite. That also puts the log in the order of their commits.
TAKE_TURN = f"pg_advisory_xact_lock(hashtext('{SCHEMA}'))"

_LOG = f"""
DROP TABLE IF EXISTS row_changes;
DROP FUNCTION IF EXISTS take_turn, log_changes CASCADE;
CREATE TABLE row_changes (
    id bigserial PRIMARY KEY, at timestamptz DEFAULT clock_timestamp(), name text, org text, ids text[]
);
INSERT INTO row_changes DEFAULT VALUES;
CREATE FUNCTION take_turn() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN PERFORM {TAKE_TURN}; RETURN NULL; END $$;
CREATE FUNCTION log_changes() RETURNS trigger LANGUAGE plpgsql SET search_path = {SCHEMA} AS $$
BEGIN
    EXECUTE 'INSERT INTO row_changes (name, org, ids) SELECT $1, org, array_agg(DISTINCT ' || TG_ARGV[0]
        || '::text) FROM changed GROUP BY org' USING TG_TABLE_NAME;
    RETURN NULL;
END $$;
"""
_EVENTS = (("INSERT", "NEW"), ("UPDATE", "NEW"), ("UPDATE", "OLD"), ("DELETE", "OLD"))


def server_engine(state_url: str) -> Engine:
    return state_engine(state_url, schema=SCHEMA)


def bring_up_to_date(server: Engine) -> None:
    """Each revision begins a new log, which makes every working copy start afresh."""
    with server.connect() as connection:
        if _is_current(connection):
            return
    with migration_lock(server):
        with server.begin() as connection:
            if _is_current(connection):
                return
            if not connection.scalar(select(func.to_regnamespace(SCHEMA))):  # an admin may have made it
                connection.exec_driver_sql(f"CREATE SCHEMA {SCHEMA}")
        migrate(server, "crm")
        with server.begin() as connection:
            _begin_log(connection)


def _is_current(connection: Connection) -> bool:
    logged = connection.scalar(select(func.obj_description(func.to_regclass("row_changes"), "pg_class")))
    return bool(logged == revisions("crm")[-1])


def _begin_log(connection: Connection) -> None:
    statements = [_LOG, f"COMMENT ON TABLE row_changes IS '{revisions('crm')[-1]}';"]
    for table in tables_of("crm"):
        statements.append(
            f"CREATE TRIGGER take_turn BEFORE INSERT OR UPDATE OR DELETE ON {table.name} "
            "EXECUTE FUNCTION take_turn();"
        )
        statements += (
            f"CREATE TRIGGER log_{event}_{rows} AFTER {event} ON {table.name} REFERENCING {rows} TABLE AS "
            f"changed EXECUTE FUNCTION log_changes('{'id' if has_ids(table) else 'NULL'}');"
            for event, rows in _EVENTS
        )
    connection.exec_driver_sql("\n".join(statements))
