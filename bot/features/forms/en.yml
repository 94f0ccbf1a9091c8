edit: Edit
title: "Edit {name}"
submit: Review changes
sent: I sent you the form in a direct message.
which: Which one do you want to edit? The others stay as they are proposed.
instead: "To change a field, type it as in: set {field} on {name} to …"
more:
  one: "One more field did not fit this form. {instead}"
  other: "{count} more fields did not fit this form. {instead}"
day_hint: Such as March 15, or with the year first
examples: "Such as: {values}"
comma: ", "
correct: "**Nothing is proposed yet.** See the remarks under the fields. All that you typed is still here."
moved: "This changed to “{value}” after you opened the form. Send it again to replace that."
lost: "A field can no longer be changed, so I left out what you typed for it: {value}"
replaced: This form goes on below.
