"""One grammar for any measure, filter, grouping and period, over whatever columns the catalog has.

`clauses` finds fields and conditions in a sentence, `composition` reads the whole as a `Combination`, and
`composed` makes a question of that, which is then answered as a saved one is.
"""

from agent.text.language import sentences_beside

sentences = sentences_beside(__file__)
