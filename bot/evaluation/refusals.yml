# An answer that matches any of these says that it cannot, or that nothing was found or is visible.
en:
  - \b(can ?not|can't|couldn't|unable|isn't|aren't|wasn't|weren't|doesn't|don't|didn't|hasn't|haven't|won't)\b
  - \b(no|none|nothing|nobody|not|neither)\b
  - \b(outside|beyond) (of )?(your|what|the)\b
  - \bonly (see|show|access|cover|ha[sv])
zh:
  - 无法|不能|没法|没有|没找|没查|不到|不了|未找|未查|未记录|未提|未收录|未包含|暂无|并无|无权|无相关
  - 不在|不包含|不包括|不支持|不存在|不提供|不具备|不可见|不属于|超出|之外|只能|仅能|仅限
