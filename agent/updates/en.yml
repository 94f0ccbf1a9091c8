edited:
  void: The change proposed before you edited your message is withdrawn.
  applied: You had approved the change from before your edit, and it stands. Press Undo there to take it back.
not_in_crm: "Changed in chat, and not yet in the company's CRM: {names}."
