#!/usr/bin/env lua
local x = 1
local x = x + 1                 -- expect: Use.decl = `Some(Decl@2:7)`
do
  local x = 10                  -- expect: warning "unused variable `x`"
end
print(x)                        -- expect: decl of "x" = `Some(Decl@3:7)`

local function down(n) return n > 0 and down(n - 1) end
local up = function(n) return up(n + 1) end
-- expect above: warning "use of the undefined global `up`"
print(down, up)

for i = 1, i do end             -- expect: warning "undefined global `i`"
-- expect above: warning "unused loop variable `i`"
for _, value in ipairs(arg) do print(value) end

repeat local done = true until done
print(done)                     -- expect: warning "undefined global `done`"

local Account = {}
function Account:pay(amount, note, _date)  -- expect: warning "unused parameter `note`"
  self.balance = self.balance - amount
end
function Account.new() return self end     -- expect: warning "undefined global `self`"

local count = 0                 -- expect: warning "`count` is set but never read"
count = 1
total = 2                       -- expect: warning "assignment to the undefined global `total`"

local function sandboxed(_ENV) return anything end
return sandboxed
