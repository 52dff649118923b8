local limit <const> = 10
limit = 11                      -- expect: error "cannot assign to the constant `limit`"
local file <close> = io.open(limit)
local a <close>, b <close>      -- expect: error "only one"
local c <static> = 1            -- expect: error "unknown attribute `static`"

print(c, ...)
print(function(...)
  return function() return ... end  -- expect: error "does not take `...`"
end)

print(0x1p-2, 3e+2, .5, 1..2)   -- expect: error "malformed number `1..2`"
print("\65\x41\u{41}", "\q")    -- expect: error "unknown escape `\\q`"
print [==[ a ]] and a ]=] are text here ]==]
--[[ a long
     comment ]] print "after it"
