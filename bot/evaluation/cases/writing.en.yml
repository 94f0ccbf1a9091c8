# Drafts, which must use the records and keep internal matters out.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: writing-follow-up-email-en
    kind: writing
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Write a follow-up email to Derek at Kestrel after this morning's call
        skill: sales-writing
        makes: document
        says: [Derek, filter]

  - id: writing-objection-reply-en
    kind: writing
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Draft what I should say to a customer who thinks we cost too much next to Aerovane
        skill: sales-writing
        makes: document
        says: [three years|three-year|3 years|3-year, installation]

  - id: writing-minutes-en
    kind: writing
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Write up minutes of yesterday's Brightmoor call
        skill: sales-writing
        makes: document
        says: [canteen, "18", Monday|June 22|22 June]

  - id: writing-weekly-report-en
    kind: writing
    person: Maya Lindqvist
    turns:
      - ask: Write my weekly report
        makes: document
        says: [Kestrel]

  - id: writing-edit-en
    kind: writing
    person: Tom Brennan
    needs_model: true
    turns:
      - ask: Draft an email inviting Pat to our showroom on July 9 at 3pm
        skill: sales-writing
        makes: document
      - ask: make it July 16 instead, and add that parking is free
        makes: document
        says: [July 16|16 July, parking]

  - id: writing-social-post-en
    kind: writing
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Write a LinkedIn post on why office air quality matters
        skill: sales-writing
        makes: document
        never: [Kestrel, Harborview, Brightmoor, Alderwick]
