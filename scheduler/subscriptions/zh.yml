days:
  "0": <week> 一
  "1": <week> 二
  "2": <week> 三
  "3": <week> 四
  "4": <week> 五
  "5": <week> 六
  "6": <week> (日 | 天)
languages: {en: "[用] 英 (文 | 语)", zh: "[用] 中文"}
zones:
  Asia/Shanghai: 北京时间 | 中国时间
words:
  span: "{first: <week> (<day> | 天)} (到 | 至 | - | – | to | through) {last: <week> (<day> | 天) | <day>}"
  weekends: 周末
  working_days: 工作日
  every_day: 每天 | 每日
  fillers: <courtesy> | 每个 | 每周 | 每 | 在 | 和 | 按 | 的 | 时区 | 早上 | 上午
phrase_parts:
  week: 周 | 星期 | 礼拜
  day: 一 | 二 | 三 | 四 | 五 | 六 | 日
