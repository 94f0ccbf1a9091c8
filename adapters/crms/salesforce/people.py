"""Which users are staff, and whose each email address is."""

from collections import defaultdict

from adapters.crms.connector import CrmObject
from adapters.crms.salesforce.objects import SOURCES, USERS
from adapters.crms.salesforce.session import Record, Session


def staff(session: Session, users: CrmObject) -> list[Record]:
    """An address decides who sees what, so it stays with one user at most. The others have it as `Shared`."""
    query = f"SELECT {','.join(users.own['columns'])} FROM User WHERE {SOURCES[USERS].where} ORDER BY Id"
    found = [
        each for each in session.query(query) if each.get("ProfileId") not in users.own["org"]["integrations"]
    ]
    by_address = defaultdict(list)
    for user in found:
        user["Shared"] = None
        if address := user.get("Email"):
            by_address[address.lower()].append(user)
    for address, sharing in by_address.items():
        active = [user for user in sharing if user.get("IsActive")] or sharing
        signs_in_with_it = [user for user in active if str(user.get("Username")).lower() == address]
        holders = signs_in_with_it or active
        for user in sharing:
            if holders != [user]:
                user["Email"], user["Shared"] = None, address
    return found
