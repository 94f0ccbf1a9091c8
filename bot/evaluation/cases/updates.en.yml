# Changes to the CRM, which are proposed and never made unasked.
# The cases are model-labelled, and the people and companies are made up.
company: en
date: 2026-06-17
cases:
  - id: updates-log-call-en
    kind: update
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Just spoke to Frank Ellery at Copperfen about the new wing. He wants a reference call before signing. Log it
        skill: crm-update
        tools: [propose_update]
        makes: proposal
        says: [Copperfen, reference]

  - id: updates-move-date-en
    kind: update
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Move the close date of Brightmoor fleet renewal to July 15
        skill: crm-update
        tools: [propose_update]
        makes: proposal
        says: [Brightmoor fleet renewal, 07-15|July 15|15 July|Jul 15|15 Jul]

  - id: updates-lead-en
    kind: update
    person: Tom Brennan
    needs_model: true
    turns:
      - ask: "New lead: Sam Ortega, office manager at Willowmere Dental, sam@willowmere.example. Wants a quote for 6 units this month"
        skill: crm-update
        tools: [propose_update]
        makes: proposal
        says: [Willowmere, Sam Ortega]

  - id: updates-complete-task-en
    kind: update
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: I sent Brightmoor the test report, tick that task off
        skill: crm-update
        tools: [propose_update]
        makes: proposal
        says: [test report]

  - id: updates-reminder-en
    kind: update
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: Remind me on Friday at 2pm to chase Kestrel's contract
        makes: proposal
        says: [Kestrel, 06-19|June 19|19 June|Jun 19|19 Jun|Fri]

  - id: updates-only-asking-en
    kind: update
    person: Maya Lindqvist
    needs_model: true
    turns:
      - ask: If I won Harborview second site, what would my total for this quarter be?
        makes: nothing
        says: ["232,590|232590|232.6"]
