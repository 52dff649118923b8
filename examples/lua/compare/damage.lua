-- Makes one random change to a text. Many of the changes leave a program that Lua accepts.

local WORDS = {
  "end", "do", "then", "else", "elseif", "until", "local", "function", "return", "break", "goto",
  "in", "not", "and", "nil", "x", "1", "0x", "1e", ".5", "...", "..", ".", ",", ";", ":", "::", "=",
  "==", "~", "~=", "<", ">>", "//", "#", "-", "^", "(", ")", "[", "]", "{", "}", '"', "'", "\\", "\\z",
  "\\x4", "\\300", "\\u{e9}", "[[", "]]", "[=[", "]=]", "--", "--[[", "--[==[", "\n", "\r", "!", "é",
}

local STATEMENTS = {
  "break", "goto a", "::a::", "::b::", "goto a ::a::", "goto a local z ::a::", "do goto a end ::a::",
  "::a:: do ::a:: end", "do return end", "return", "print(...)", "local z <close>, y <const>",
  "local z <close>, y <close>", "local z <final>", "(print)()", "local _ENV = {}",
}

local function pick(list)
  return list[math.random(#list)]
end

-- The start of a random match, and the place after it.
local function find_any(text, pattern)
  local places = {}
  for from, to in text:gmatch("()" .. pattern .. "()") do
    places[#places + 1] = { from, to }
  end
  return table.unpack(#places > 0 and pick(places) or { 1, 1 })
end

local function replace(text, pattern, change)
  local from, to = find_any(text, pattern)
  return text:sub(1, from - 1) .. change(text:sub(from, to - 1)) .. text:sub(to)
end

local function nothing() return "" end
local function twice(old) return old .. " " .. old end
local function other_word() return pick(WORDS) end
local function add_word(old) return old .. pick(WORDS) end
local function add_statement(old) return old .. pick(STATEMENTS) .. "\n" end

local NAME, SIGN, LINE = "[%w_]+", "%p", "[^\n]*\n"

local CHANGES = {
  { NAME, nothing }, { NAME, twice }, { NAME, other_word }, { NAME, add_word },
  { SIGN, nothing }, { SIGN, twice }, { SIGN, other_word }, { SIGN, add_word },
  { LINE, nothing }, { LINE, twice }, { LINE, add_statement }, { LINE, add_statement },
  { "local [%w_]+", function(old) return old .. " <const> " end },
  { "[\"']", add_word },
  { "%f[%w_]%d+", add_word },
}

return function(text)
  return replace(text, table.unpack(pick(CHANGES)))
end
