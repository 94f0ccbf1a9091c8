"""Voice notes, photos and forwarded chats, as text."""
