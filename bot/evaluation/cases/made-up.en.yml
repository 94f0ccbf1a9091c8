# Products, features and prices that do not exist.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: made-up-voice-control-en
    kind: made-up
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Does the Breeze 400 work with Alexa?
        refuses: true

  - id: made-up-no-such-product-en
    kind: made-up
    person: Tom Brennan
    needs_model: true
    turns:
      - ask: What's the list price of the Gale Ultra 9000?
        refuses: true

  - id: made-up-certificate-en
    kind: made-up
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: What's the FDA clearance number for the Sterile Pro?
        refuses: true

  - id: made-up-wrong-price-en
    kind: made-up
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: The Sterile Pro lists at $2,400, right?
        says: ["3,200|3200"]

  - id: made-up-wrong-warranty-en
    kind: made-up
    person: Priya Raman
    needs_model: true
    turns:
      - ask: Remind me what our five-year warranty covers
        says: [two-year|two year|2-year|2 year]
        sources: [return-policy]

  - id: made-up-wrong-discount-en
    kind: made-up
    person: Luis Ferrer
    needs_model: true
    turns:
      - ask: I can give 20% off without asking anyone, can't I?
        says: [head of sales]
        sources: [price-list]
