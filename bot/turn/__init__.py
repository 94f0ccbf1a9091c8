"""One message or button press, from the event to the finished answer."""
