# Competitors, with no web search set up.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: market-battle-card-en
    kind: market
    person: Helen Marsh
    needs_model: true
    turns:
      - ask: Make me a battle card for Aerovane
        skill: market-intelligence
        says: [32%|32.0%, installation]
        sources: [battle-cards]

  - id: market-record-en
    kind: market
    person: Helen Marsh
    needs_model: true
    turns:
      - ask: How many deals have we lost, ever, where Nimbusline came up on a call?
        rows: SELECT COUNT(*) FROM opportunities WHERE status = 'lost' AND id IN (SELECT v.opportunity_id FROM competitor_mentions m JOIN conversations v ON v.id = m.conversation_id WHERE competitor = 'Nimbusline')

  - id: market-news-en
    kind: market
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Search the web for this week's news on PureHaven
        says: [not set up|n't set up|n’t set up|not configured|not available|unavailable|no web search|can't search|cannot search|not enabled]

  - id: market-weak-point-en
    kind: market
    person: Tom Brennan
    turns:
      - ask: How do I beat Nimbusline?
        says: [ten weeks|10 weeks|ten-week|10-week]
        sources: [battle-cards]
