found: "From the knowledge base:"
closest: "These passages of the knowledge base come closest, and may not answer it:"
unaided: "This is what the knowledge base says on it:"
nothing: I found nothing on that in the knowledge base. It may be there in other words or another language.
page: page {page}
slide: slide {page}

lacks:
  vectors: Searched by keywords alone, with no embedding model.
  embedder: The embedding model is not available, so this search went by keywords alone.
  reranker: The reranker is not available, so the passages are in a rougher order.
  reindex: Some documents were searched by keywords alone. An admin can run `salescoach knowledge reindex --all`.

added: {one: "Added {name}: 1 passage.", other: "Added {name}: {count} passages."}
replaced: {one: "Replaced {name} with this version: 1 passage.", other: "Replaced {name} with this version: {count} passages."}
moved: Moved {name} to the space {space}.
unchanged: "{name} is unchanged."
skipped: "Skipped {name}: {reason}"
removed: Removed {name}.
scanned_pages: "These pages are pictures and were left out: {pages}."
open: Everyone in the organisation can read the space {space}.
limited: "The space {space} is limited to {teams}, their managers and admins."
no_vectors: "The embedding model failed ({cause}), so what is new is found by keywords alone. Run `salescoach knowledge reindex` once it works."

unreadable:
  missing: there is no such file.
  closed: it cannot be opened ({cause}).
  kind: it is not Markdown, text, PDF, DOCX, PPTX, XLSX or HTML. Save it as one of those.
  empty: it has no text.
  large: it is over the limit of {limit} MB. Split it, or shrink its pictures.
  unpacked: it unpacks to more than can be read. Split it into smaller files.
  long: it has over {limit} passages. Split it into smaller files.
  pages: it has over {limit} pages. Split it into smaller files.
  scanned: it is scanned, with pictures of text and no text. Run it through OCR first.
  encrypted: it is encrypted. Save a copy without the password.
  damaged: it is damaged, or is not what its name says. Export it again.
  encoding: it is not text, or is in an unknown encoding. Save it as UTF-8.
  ambiguous: "several spaces have a document of that name ({spaces}). Name the space."
  undelivered: it could not be downloaded ({cause}).

chat:
  reading: Reading the documents…
  only_direct: Send me documents for the knowledge base in a direct message.
  only_admins: Only an admin can change the knowledge base.
  unknown_space: "I can't tell which space you mean, so nothing was added. Name one of: {spaces}. `salescoach knowledge limit` makes a new one."
  undo: "To take one out, say: knowledge remove {name}"
  unknown_document: There is no document called {name}.
  several: Several spaces have a document called {name}. Use `salescoach knowledge remove` with `--space`.

# What is understood with no model. agent/intents/templates.py has the syntax.
phrases:
  search:
    - "(search | check) [in] <place> (for | :) {text}"
    - (search for | look up | find) {text} in <place>
# Everyday questions that share few words with the passage that answers them. Each is named for the words
# that a playbook would use, which are tried in turn.
everyday:
  discount approval, 折扣审批:
    - >-
      (can | may) (i | we) (give | offer | do | go to) [them | a | an] <percent> [off | discount]
      [without [<word>] (approval | sign-off | signoff) | on my own | myself]
    - >-
      (who (approves | (has | needs) to approve | signs off on) | do i need [<word>] approval for) [a | an]
      (<percent> (off | discount) | discount | discounts)
    - (how much | how big a | what) discount can (i | we) (give | offer) [without approval]
    - (what ('s | is) | whats) (the | our | my) ((max | maximum) discount | discount (policy | limit))
  objection expensive, price objection, 价格异议:
    - >-
      [the | my | a] (customer | client | prospect | they) (say | says | said | think | thinks) [that]
      (we're | were | we are | it's | its | it is) too (expensive | pricey) [, | . | ;]
      (what (do | should) i (say | do) | how (do | should) i (respond | reply | answer))
    - how ((do | should) (i | we) | to) (handle | answer | respond to) [a | the] (price | pricing) (objection | objections)
phrase_parts:
  place: "[the | our] [sales] (knowledge base | knowledgebase | kb | playbook | docs | documents)"
  percent: /\d+ ?(%|percent)/
  word: /\w+/
