"""Where artifacts are kept, in the state database."""

from sqlalchemy import MetaData

metadata = MetaData()
