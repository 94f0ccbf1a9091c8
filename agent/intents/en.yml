# Words around a message that change nothing of what it asks. A loose one is often part of a name or a sentence
# ("Hello Fresh", "she sells for me"), so it is not taken off a slot unless a comma parts them.
courtesies:
  openings: please | pls | plz | kindly | and
  asking: (can | could | would | will) you
  loose_openings: hi | hello | hey | ok | okay | so | now | great | thanks | thank you
  pleas: please | pls | plz
  endings: thanks | thank you | thx | 🙏
  loose_endings: for me
  # No opening is taken off before these, so that a slot never holds just the half of "can you not".
  negations: not | never | no | don | dont | do not
  # Pairs of words whose second is no courtesy.
  inseparable: (to | say | says | said | saying | word | a | the | with | without | no | not | of) (please | thanks | thank)
