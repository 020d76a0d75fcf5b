#!lua flags=no-writes
-- The record named ARGV[i] in each folder KEYS[i], all at one instant.

local records = {}
for i, folder in ipairs(KEYS) do
  records[i] = redis.call('HGET', folder, ARGV[i])
end
return records
