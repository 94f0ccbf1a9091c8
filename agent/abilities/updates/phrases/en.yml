# With a {verb} a phrase is an order. Without one it is a statement, which is taken for a change only if it names
# its record and its value surely. With no {record} it is about the record on the last card.
dictated: # these end in the person's own words
  note:
    - "{verb: <add>} [a | an | this] [quick | new] (note | comment) [(to | on | for | about | against) {record}] <colon> {text}"
    - "{verb: <add>} [a] [quick | new] (note | comment) (to | on | for | about | against) {record} {colon: , | that | saying [that]} {text}"
    - "{verb: note} (on | for | about) {record} <colon> {text}"
  next_step:
    - "[{verb: <set> | add}] [the | a] next (step | steps) [(for | on | of | with) {record}] <colon> {text}"
    - "[{verb: <set>}] {record} ['s] next (step | steps) <colon> {text}"
    - "{verb: <set>} [the] next (step | steps) (for | on | of | with) {record} (to | as) {text}"
    - "{verb: <set>} {record} ['s] next (step | steps) (to | as) {text}"
    - "[the] next step (for | on | with) {record} is (to | now) {text}"
changes:
  note: "{verb: <add>} [a] note (to | on | for) {record} [:]"
  won:
    - "{verb: <mark> | close} {record} [as] [closed [-]] won"
    - "{verb: close [-] won} {record}"
    - "(we | i) [have | 've] [just] (won | signed) {record}"
    - "{record} (is | is now | was just | has been | 's now) [closed [-]] (won | signed)"
  lost:
    - "{verb: <mark> | close} {record} [as] [closed [-]] (lost | dead) [<because> {text}]"
    - "(we | i) [have | 've] [just] lost {record} [<because> {text}]"
    - "{record} (is | is now | was just | has been) [closed [-]] (lost | dead) [<because> {text}]"
    - "{record} [closed] lost (<colon> | (because [of] | due to) | , reason [is] [:]) {text}"
  set:
    - "{verb: <set> | <push> | <resize>} [the] {field} (on | for | of) {record} <to> {value}"
    - "{verb: <set> | <push> | <resize>} {record} ['s | ' | :] {field} <to> {value}"
    - "{verb: <set> | <push> | <resize>} [the] {field} <to> {value} (on | for) {record}"
    - "{verb: <set> | <push> | <resize>} [the | its | their] {field} <to> {value}"
    - "{verb: <push>} {record} ['s] {field} [out | back] {value: [by] <length>}"
    - "{record} ['s] {field} (is now | should be) {value}"
    - "[the] {field} (on | for | of) {record} (is now | should be) {value}"
    - "[the | its] {field} to {value}"
  clear:
    - "{verb: <clear>} [the] {field} (on | for | of | from) {record}"
    - "{verb: <clear>} {record} ['s] {field}"
  push:
    - "{verb: <push>} {record} [out | back] {value: [by] <length>}"
    - "{verb: <delay>} [out | back] {record} [out | back] (to | until | till) {value}"
    - "{record} (slipped | has slipped | is slipping | is delayed | is postponed) (to | until) {value}"
    - "{record} (will now close | now closes | is now closing) [on] {value}"
  resize: "{verb: <resize>} {record} [up | down] to {value}"
  move:
    - "{verb: <push> | <set> | advance | progress | put | reopen} [out | back] {record} [out | back | forward | on | up] (to | into) [the] {value} [stage | phase]"
    - "{verb: <mark> | reopen} {record} as {value}"
    - "{verb: put | reopen} {record} (in | at) [the] {value} [stage | phase]"
    - "{record} (is now in | is now at | has moved to | moved to) [the] {value} [stage | phase]"
clauses:
  two: "{first} ((, | ; | .) [and] | and) [then | also] {text}"
nouns:
  opportunities: "[the | my | our] {name} ['s] (deal | opportunity | opp) | [the] (deal | opportunity) [with | for] {name}"
  customers: "[the | my | our] {name} (account | customer) | [the] (account | customer) {name}"
  contacts: "[the] contact {name}"
  any: "(the | my | our) {name}"
signs:
  pronoun: (it | them | these | those | (this | that | the) [deal | opportunity | one | customer | account]) [<tag>]
  many: deals | opportunities | opps
  setting: <set> | <clear>
  asking: what | why | when | how | who | which | where
phrase_parts:
  add: add | log | leave | write | put | make | save | record
  set: set | change | update | switch | correct | edit
  mark: mark | set | flag | log | record
  push: push | move | bump | shift | pull | <delay>
  delay: slip | delay | postpone | extend | reschedule
  resize: raise | increase | lower | reduce | decrease | cut
  clear: clear | empty | unset | blank
  to: "[out | back | in | up | down] to | = | as"
  colon: "{colon: : | <dash>}"
  dash: <spaced> (- | –) | —
  spaced: /(?<= )(?=. )/
  because: (<colon> | ,) [reason [is] [:] | because [of]] | because [of] | due to | reason [is] [:] | on | over | <to_follows>
  to_follows: /(?=to )/
  length: (<number> | a | another) (day | days | week | weeks | month | months | quarter | quarters)

which: Which one do you mean by “{name}”?
which_of_many: Many fit “{name}”. Choose one of these, or give more of its name.
none_open: “{name}” has no open deal. Do you mean one that has closed?
not_found: I found no “{name}” among the records that you can see, so nothing is proposed.
none_selected: No deal fits “{words}”, so there is nothing to change.
which_deals: I could not tell which deals you mean. Name them, or say it as in “Ann's overdue deals”.
runs_on: >-
  I could not tell where that value ends and another request begins. Send them one at a time, or put a colon before a text, as in “next step for Acme: …”.
closed_left:
  one: One deal that is won or lost is left as it is.
  other: "{count} deals that are won or lost are left as they are."
same_left:
  one: One deal has that value already.
  other: "{count} deals have that value already."
