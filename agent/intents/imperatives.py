"""Signs that a message wants something done, which a phrase that needs no model must not pass over."""

import re

_VERBS = (
    "show|list|tell|give|draft|open|what|how|who|which"
    "|(?:send|e-?mail|write|make|summari[sz]e|compare|chart|log|add|create|push|move|set|change|update|mark)"
    " (?:it|this|that|them|the|an?|my|me|with)"
)
_MORE = re.compile(
    rf"(?:[,.;]|\band|\bthen) (?:now |please |also )?(?:{_VERBS})\b|\bremind me\b|提醒我"
    r"|(?:[,，。;；]|然后|并且?|顺便)再?(?:帮我|给我|查|列出|告诉我|写一|起草|记录|新建|把.+[改推设][到成为])",
    re.IGNORECASE,
)
_CHANGE = re.compile(
    r"^(?:please )?(?:log|record|add|create) (?:an? |the |this |my )?(?:new )?"
    r"(?:call|meeting|visit|lead|deal|opportunity|task|contact|customer)\b|\bremind me (?:to|on|at|in)\b"
    r"|^请?(?:帮我)?(?:记录|记一下|登记|新建|创建|添加)(?![的了过于])|提醒我",
    re.IGNORECASE,
)
_NOT_OF_A_NAME = re.compile(
    r"\b(?:i|me|my|we|us|our|you|your|he|she|his|her|it|the|an?|this|that|last|next|today|tomorrow|yesterday"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|on|in|at|to|for|with|about|from|since|before|after|and|or|but"
    r"|they|them|anyone|anybody|someone|everyone|q[1-4]|ytd)\b|\d[:/]\d"
    r"|\b(?:deals?|renewals?|pipeline|forecast|team|competitors?|competition)\b|\w's (?-i:[a-z])"
    r"|[我你您咱他她]|[今明昨后去][天年]|[上下本这][周次]|[上下本这]个?(?:月|季度)|\d[月号日]|最近|之前|通话|电话"
    r"|[这那][个些]|单子|商机|竞争对手|竞品|.[和跟与的].",
    re.IGNORECASE,
)
_QUESTION_ZH = re.compile(r"哪|怎么|如何|多少|几[个条单次]|什么|谁")


def asks_for_more(words: str) -> bool:
    """Whether what was read as a name, a topic or a note runs on into a second request."""
    return bool(_MORE.search(words))


def is_no_name(words: str) -> bool:
    """Of words that matched no record: whether a phrase has taken part of the sentence for a name."""
    return asks_for_more(words) or is_chinese_question(words) or bool(_NOT_OF_A_NAME.search(words))


def asks_for_a_change(text: str) -> bool:
    """In Chinese, "log a call with Acme" has the very words of "call log with Acme"."""
    return bool(_CHANGE.search(text.strip())) and not is_chinese_question(text)


def is_chinese_question(text: str) -> bool:
    """It needs no question mark."""
    return bool(_QUESTION_ZH.search(text))
