# What is understood with no model. agent/intents/templates.py has the syntax.
days: # from Monday
  "0": mon | monday | mondays
  "1": tue | tues | tuesday | tuesdays
  "2": wed | wednesday | wednesdays
  "3": thu | thur | thurs | thursday | thursdays
  "4": fri | friday | fridays
  "5": sat | saturday | saturdays
  "6": sun | sunday | sundays
languages: {en: "[in] english", zh: "[in] chinese"}
zones:
  Asia/Shanghai: (beijing | china) [time]
  America/New_York: eastern [time] | et | est | edt
  America/Chicago: central time | ct
  America/Los_Angeles: pacific time | pt | pst | pdt
  Europe/Paris: cet | cest
  UTC: utc | gmt
words:
  span: "{first: <day>} (to | through | - | – | 到 | 至) {last: <day>}"
  weekdays: week (day | days) | weekday | weekdays
  weekends: weekend | weekends
  working_days: (work | working | business) (day | days) | <working_days_as_one_word>
  every_day: every day | everyday | each day | daily
  fillers: >-
    <courtesy> | at | on | in | the | and | every | each | from | morning | mornings | o'clock | oclock | time zone
    | timezone | week | weekly
phrase_parts:
  day: /(mon|tues?|wed|thu(rs?)?|fri|sat|sun)|(mon|tues|wednes|thurs|fri|satur|sun)days?/
  working_days_as_one_word: /(work(ing)?|business)days?/
