"""Where proposals are kept, in the state database."""

from sqlalchemy import MetaData

metadata = MetaData()
crm_metadata = MetaData()  # in the built-in CRM's database
