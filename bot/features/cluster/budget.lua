-- One decision about some rates, atomic and by the server's clock. adapters/rates.py has the same rules.
--
-- KEYS, for each rate: the calls made; the calls owed, to open replies and to waiters; "closed".
-- ARGV: take, try or reserve; who asks; calls to leave spare; how long a reservation lasts;
--       then each rate's calls and span. Times are in milliseconds.
-- Returns 0 for yes. Otherwise `take` gives the time to wait, and the others 1.
local action, who, keep, lasts = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local rates, wait, spare = {}, 0, math.huge

for i = 1, #KEYS / 3 do
  local rate = {made = KEYS[3 * i - 2], owed = KEYS[3 * i - 1], span = tonumber(ARGV[4 + 2 * i])}
  local calls = tonumber(ARGV[3 + 2 * i])
  redis.call('ZREMRANGEBYSCORE', rate.made, '-inf', now - rate.span)
  redis.call('ZREMRANGEBYSCORE', rate.owed, '-inf', now)
  local made = redis.call('ZCARD', rate.made)
  if made >= calls then
    wait = math.max(wait, redis.call('ZRANGE', rate.made, -calls, -calls, 'WITHSCORES')[2] + rate.span - now)
  end
  wait = math.max(wait, redis.call('PTTL', KEYS[3 * i]))
  spare = math.min(spare, calls - made - redis.call('ZCARD', rate.owed))
  rates[i] = rate
end

local function owe(time)
  for _, rate in ipairs(rates) do
    redis.call('ZADD', rate.owed, now + time, who)
    redis.call('PEXPIRE', rate.owed, math.max(time, redis.call('PTTL', rate.owed)))
  end
end

local free = wait == 0 and spare > keep
if action == 'reserve' then
  if not (free or redis.call('ZSCORE', rates[1].owed, who)) then return 1 end
  owe(lasts)
  return 0
elseif action == 'try' and not free then
  return 1
elseif wait > 0 then
  owe(wait + 1000)
  return wait
end

for _, rate in ipairs(rates) do
  redis.call('ZREM', rate.owed, who)
  redis.call('ZADD', rate.made, now, who)
  redis.call('PEXPIRE', rate.made, rate.span)
end
return 0
