"""What a sync says, in both languages."""

from pathlib import Path

from agent.crm.importing.messages import messages_in

say = messages_in(Path(__file__).parent)
