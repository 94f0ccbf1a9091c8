"""The tables of the built-in CRM. `crm.yml` says what each column means."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Float,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

_WHOLE = BigInteger().with_variant(Integer, "sqlite")  # a server's INTEGER ends at two billion


def _records(name: str, /, *, indexed: tuple[str, ...] = (), **columns: Any) -> Table:
    """Exports refer to records that they leave out, so there are no foreign keys."""
    return Table(
        name,
        metadata,
        Column("org", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        *(Column(column, kind) for column, kind in columns.items()),
        *(Index(f"{name}_by_{column}", "org", column) for column in indexed),
    )


def _imported(name: str, /, **columns: Any) -> Table:
    """A record that a full export lacks is retired, and the catalog hides it.

    `exported_at` is when the newest export that has it was made, in UTC.
    """
    return _records(name, **columns, retired_on=Date, exported_at=DateTime)


def _extensible(name: str, /, **columns: Any) -> Table:
    """`custom` holds the company's own fields as JSON. See `agent.crm.fields`."""
    return _imported(name, **columns, custom=Text)


def _of_a_call(name: str, /, **columns: Any) -> Table:
    return _records(name, conversation_id=Text, **columns, indexed=("conversation_id",))


# An amount as the export gave it, where that was in another currency.
_CONVERTED: dict[str, Any] = {"original_amount": Float, "original_currency": Text}

organisations = Table(
    "organisations",
    metadata,
    Column("org", Text, primary_key=True),
    Column("name", Text),
    Column("currency", Text),  # the ISO code of every amount, when known
    Column("made_up", Boolean, nullable=False, default=False),
    Column("refreshed_at", DateTime),  # when the data was exported, in UTC
    Column("synced_since", Date),  # from this day on, a change is dated by when it was made
)
people = _imported("people", name=Text, email=Text, role=Text, team=Text, manager_id=Text, region=Text)
customers = _extensible(
    "customers",
    name=Text,
    short_name=Text,
    kind=Text,
    industry=Text,
    owner_id=Text,
    region=Text,
    employees=_WHOLE,
    buying_intent=Text,
    only_named=Boolean,  # by a deal or a call, and by no list of customers
    indexed=("owner_id",),
)
contacts = _extensible(
    "contacts",
    customer_id=Text,
    name=Text,
    title=Text,
    email=Text,
    phone=Text,
    is_decision_maker=Boolean,
    indexed=("customer_id",),
)
products = _extensible("products", name=Text, series=Text, list_price=Float, **_CONVERTED)
opportunities = _extensible(
    "opportunities",
    name=Text,
    customer_id=Text,
    owner_id=Text,
    product=Text,
    stage=Text,
    status=Text,
    amount=Float,
    opened_on=Date,
    expected_close_on=Date,
    closed_on=Date,
    next_step=Text,
    loss_reason=Text,
    probability=Float,
    last_activity_on=Date,
    first_exported_at=DateTime,
    **_CONVERTED,
    indexed=("owner_id", "customer_id"),
)
opportunity_changes = _records(
    "opportunity_changes",
    opportunity_id=Text,
    changed_on=Date,
    field=Text,
    old_value=Text,
    new_value=Text,
    indexed=("opportunity_id",),
)
deal_dimensions = _records(
    "deal_dimensions",
    opportunity_id=Text,
    dimension=Text,
    score=Integer,
    assessed_on=Date,
    evidence=Text,
    conversation_id=Text,  # the call that it was assessed from
    indexed=("opportunity_id",),
)
tasks = _extensible(
    "tasks",
    opportunity_id=Text,
    customer_id=Text,
    owner_id=Text,
    title=Text,
    created_on=Date,
    due_on=Date,
    done_on=Date,
    indexed=("opportunity_id", "owner_id"),
)
conversations = _extensible(
    "conversations",
    customer_id=Text,
    opportunity_id=Text,
    owner_id=Text,
    contact_id=Text,
    started_at=DateTime,
    channel=Text,
    duration_minutes=_WHOLE,
    is_planned=Boolean,  # no export has said that it took place
    summary=Text,
    file_name=Text,  # of its transcript
    file_digest=Text,  # of the words in that file
    analysed_at=DateTime,  # in UTC
    indexed=("owner_id", "opportunity_id", "customer_id"),
)
transcripts = _of_a_call(
    "transcripts", position=Integer, offset_seconds=_WHOLE, speaker=Text, side=Text, text=Text
)
task_evaluations = _of_a_call("task_evaluations", task=Text, completed=Boolean, quote=Text)
skill_evaluations = _of_a_call("skill_evaluations", skill=Text, score=Integer, comment=Text, quote=Text)
competitor_mentions = _of_a_call("competitor_mentions", competitor=Text, topic=Text, quote=Text)
call_findings = _of_a_call("call_findings", kind=Text, finding=Text, resolved=Boolean, quote=Text)

orders = _extensible(
    "orders",
    customer_id=Text,
    opportunity_id=Text,
    owner_id=Text,
    product=Text,
    quantity=_WHOLE,
    amount=Float,
    status=Text,
    ordered_on=Date,
    delivered_on=Date,
    **_CONVERTED,
    indexed=("owner_id", "customer_id"),
)
quotas = _imported(
    "quotas",
    owner_id=Text,
    starts_on=Date,
    ends_on=Date,
    amount=Float,
    covers=Text,
    **_CONVERTED,
    indexed=("owner_id",),
)

# All of an organisation's rows have one `revision`, a digest of their definitions.
custom_fields = _records("custom_fields", definition=Text, revision=Text)
stated_stages = Table(
    "stated_stages",
    metadata,
    Column("org", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("outcome", Text),
    Column("probability", Float),
    Column("forecast_category", Text),
)

# The import's own notes. The catalog does not offer them.
import_choices = _records("import_choices", choices=Text)  # id: a digest of a file's headers
import_receipts = _records("import_receipts", report=Text)  # id: the key of a request
past_values = _records("past_values", history=Text)  # id: a deal's
unaudited_imports = _records("unaudited_imports", entry=Text)  # until the audit log has it
import_aliases = Table(  # the CRM's id for a record that first came without one
    "import_aliases",
    metadata,
    Column("org", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("source_id", Text, primary_key=True),
    Column("record_id", Text, nullable=False),
    Index("import_aliases_by_record_id", "org", "kind", "record_id"),
)
synced_ids = Table(  # the CRM's ids that each of its objects has given
    "synced_ids",
    metadata,
    Column("org", Text, primary_key=True),
    Column("object", Text, primary_key=True),
    Column("id", Text, primary_key=True),
)
exports = Table(
    "exports",
    metadata,
    Column("org", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("exported_at", DateTime, primary_key=True),  # in UTC
    Column("day", Date, nullable=False),  # in the organisation's zone
    Column("is_full", Boolean, nullable=False),
    Column("columns", Text, nullable=False),  # those that it filled, as JSON
)
left_out_columns = Table(  # what earlier releases dropped, until a file with that column comes again
    "left_out_columns",
    metadata,
    Column("org", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("header", Text, primary_key=True),
)
exchange_rates = Table(
    "exchange_rates",
    metadata,
    Column("org", Text, primary_key=True),
    Column("currency", Text, primary_key=True),
    Column("starts_on", Date, primary_key=True),
    Column("rate", Float, nullable=False),  # one unit of it, in the organisation's currency
)
