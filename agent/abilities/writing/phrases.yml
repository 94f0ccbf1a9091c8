# Regular expressions. Those for reports meet lower-case words, with no space beside a Chinese character.
kinds: # by the period that each covers when none is named
  today: ['\b(?:daily|end of day|eod) (?:sales |work )?(?:report|update)\b', '(?:工作|销售)?日报']
  this week: ['\bweekly (?:sales |work )?(?:report|update)\b', '(?:工作|销售)?周报']
  this month: ['\bmonthly (?:sales |work )?(?:report|update)\b', '(?:工作|销售)?月报']
  this quarter: ['\bquarterly (?:sales |work )?(?:report|update)\b', '(?:工作|销售)?季度?报告?']
  "": ['\breport\b', '工作(?:总结|汇报|报告)']
formats:
  docx:
    - '\b(?:(?:as|in) (?:an? )?)?(?:word|docx)(?: (?:file|doc|document|format))?\b(?:文档|文件|格式|版本?)?'
  md: ['\b(?:(?:as|in) (?:an? )?)?(?:markdown|md)(?: (?:file|format))?\b(?:文档|文件|格式|版本?)?']
  html: ['\b(?:(?:as|in) (?:an? )?)?html(?: (?:file|page|format))?\b(?:文档|文件|格式|版本?)?', '网页版?']
audiences:
  own: ['\b(?:own|personal)\b', '自己|个人|本人']
  team: ['\bteam\b', '团队|小组|部门']
  company: ['\bcompany\b', '全?公司']
fillers:
  any:
    - '\b(?:please|(?:can|could) you|(?:send|get) me|help|write(?: up)?|draft|make|create|prepare|generate|give|show|export)\b'
    - '\b(?:i need|i want|me|my|our|an?|the|for|of|it)\b|''s\b'
    - '请|麻烦|帮忙?|给|我们?|撰写|写|生成|整理|起草|导出|输出|做|来|发|要|用|以|转|换|成|为|一下|一?[份个篇]|的|吧|谢谢'
    - '下(?!个?[周月星礼])'
follow_ups: # met by the message as it was typed
  en:
    - '(?:please )?(?:draft|write)(?: me)? (?:an? |the )?(?:follow[ -]?up(?: e-?mail)?|e-?mail) (?:to|for) (.+?)(?: (#[0-9a-f]{6}))?\.?'
  zh:
    - '请?(?:帮我)?[给为] ?(.+?) ?(#[0-9a-f]{6})? ?(?:起草|写)(?:一?[封个份]|一下)?(?:跟进邮件|跟进|邮件)。?'
