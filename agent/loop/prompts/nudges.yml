# What the loop itself says to the model.
unverified: >-
  <check>These figures in your answer match no tool result: {figures}. Query them if you need them,
  otherwise correct or drop them. Then give the whole answer again, without mentioning this check.</check>
last_call: >-
  <check>No more tools can run for this question. Answer now from what you have, and say what you could
  not find out.</check>
unfinished: This call did not finish. Call the tool again if you still need it.
not_in_skill: "{tool} is not one of the active skill's tools, which are: {tools}. Use one, or call select_skill."
more_tables: "-- {count} more tables are not listed. get_table_schema with a word names those that match it."
examples: "Reviewed queries, which may have nothing to do with this question. Take their conditions, not their column names:"
ambiguous: >-
  Several customers match. Unless the conversation settles which, ask in one sentence; the person is
  shown these as buttons.
no_customer: No customer visible to this person has a name like that.
replaced: Make the replaced one again, with keep_earlier=true.
delivered: The person gets all of these. Call discard on any that was only a first try.
not_to_customers: >-
  You have seen internal records, so you may neither write nor edit text for a customer or the public. Call
  write_to_customer, of the sales-writing skill, with the object_id if it is a change. If it is for a
  colleague, greet them by name.
letter_written: Do not repeat it. Tell the person in a line or two what to check, and what else they might add.
no_record: >-
  None of these calls is linked to a deal, so our record against them is not known. Do not say that we have
  won or lost none.
cut: "… (cut to fit your context; ask for less at a time)"
call_cut: The call was cut off at your output limit. Make it shorter.
