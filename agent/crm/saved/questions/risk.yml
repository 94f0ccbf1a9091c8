# What agent.crm.risk works out. A person narrows the Scope, so that the figures are their own briefing's.
- id: risk_reasons
  title: {en: Risk reasons, zh: 风险原因}
  example: {en: "Why is {customer} at risk?", zh: "{customer}为什么有风险？"}
  phrasings: {en: "[why] (at risk | high risk | medium risk) [level]", zh: 为什么 有风险}
  takes: [customer, person]
  requires: customer
  only_in: today
  computed: risk reasons
