# Words around a message that change nothing of what it asks. A loose one is often part of a name or a sentence
# ("Hello Fresh", "she sells for me"), so it is not taken off a slot unless a comma parts them.
courtesies:
  openings: please | pls | plz | kindly
  asking: (can | could | would | will) you
  joiners: and
  loose_greetings: hi | hello | hey | ok | okay | thanks | thank you
  loose_openings: so | now | great
  pleas: please | pls | plz # the only endings that are taken off someone's own words
  endings: thanks | thank you | thx | 🙏
  loose_endings: for me
  # Those that mean nothing wherever they stand, for a reader that takes words in any order.
  courtesy: <openings> | <asking> | <loose_greetings> | <endings>
  # No opening is taken off before these, so that a slot never holds just the half of "can you not".
  negations: not | never | no | don | dont | do not
  # Pairs of words whose second is no courtesy.
  inseparable: (to | say | says | said | saying | word | a | the | with | without | no | not | of) (please | thanks | thank)

signs:
  second_request:
    - (, | . | ; | and | then) [now | please | also] <request>
    - remind me
  change: >-
    (log | record | add | create) [a | an | the | this | my] [new]
    (call | meeting | visit | lead | deal | opportunity | task | contact | customer) [{rest}]
  reminder: remind me (to | on | at | in)
  not_of_a_name:
    - i | me | my | we | us | our | you | your | he | she | his | her | it | they | them | the | a | an | this | that
    - anyone | anybody | someone | everyone
    - last | next | today | tomorrow | yesterday | ytd | <day_or_time>
    - on | in | at | to | for | with | about | from | since | before | after | and | or | but
    - deal | deals | renewal | renewals | pipeline | forecast | team | competitor | competitors | competition
    - "'s <a_common_noun_follows>"
phrase_parts:
  request: >-
    show | list | tell | give | draft | open | what | how | who | which
    | (send | email | e-mail | write | make | summarise | summarize | compare | chart | log | add | create | push
    | move | set | change | update | mark) (it | this | that | them | the | a | an | my | me | with)
  day_or_time: /(mon|tues|wednes|thurs|fri|satur|sun)day|q[1-4]|\S*\d[:/]\d\S*/
  a_common_noun_follows: /(?=(?-i:[a-z]))/
