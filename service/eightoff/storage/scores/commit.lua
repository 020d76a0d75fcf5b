#!lua
-- The line above makes a Redis that is full or read-only refuse the script before it starts.
-- KEYS[1] and ARGV[1] are the format's key and version. Each later key has three arguments:
-- a command and its operands. EXPECT steps come first, so nothing is written if one fails.

local format = redis.call('GET', KEYS[1])
if not format then
  redis.call('SET', KEYS[1], ARGV[1])
elseif format ~= ARGV[1] then
  return redis.error_reply('FORMAT the scores are in format ' .. format)
end

for step = 2, #KEYS do
  local key, command, first, second = KEYS[step], unpack(ARGV, 3 * step - 4, 3 * step - 2)
  if command == 'EXPECT' then
    if (redis.call('HGET', key, first) or '') ~= second then
      return 0
    end
  elseif second == '' then
    redis.call(command, key, first)
  else
    redis.call(command, key, first, second)
  end
end
return 1
