-- Reads texts from standard input, each after a line with its length, and compiles them all.
-- Prints the seconds that `load` took.
local texts = {}
for line in io.lines() do
  local length = tonumber(line)
  -- Lua skips a first line such as `#!/usr/bin/lua` only in a file.
  texts[#texts + 1] = (length > 0 and io.read(length) or ""):gsub("^#", "--")
end
collectgarbage()
local start = os.clock()
for _, text in ipairs(texts) do
  assert(load(text, "=text", "t"))
end
print(os.clock() - start)
