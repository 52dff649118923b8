-- Compares the linter with `luac5.4 -p` and with luacheck, on a corpus and on damaged copies of it.
-- It fails if a verdict differs from luac's. Warnings that differ are listed in a file.
--
--     lua5.4 examples/lua/compare/main.lua [CORPUS [COPIES [SEED]]]

local here = arg[0]:match("^(.*)/") or "."
package.path = here .. "/?.lua;" .. package.path
local damage = require "damage"
local tools = require "tools"

local spec = here .. "/../spec.rs"
local corpus = arg[1] or here .. "/../corpus"
local copies = tonumber(arg[2] or 5)
math.randomseed(tonumber(arg[3] or 1))

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

local function write(path, text)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
end

-- The texts of the Lua files, which include the scripts without an extension.
local function read_corpus()
  local listing, status = tools.run("find", "-H", corpus, "-type", "f")
  assert(status == 0, "there is no corpus; run examples/lua/fetch.sh")
  local sources = {}
  for path in listing:gmatch("[^\n]+") do
    local text = read(path)
    if path:find("%.lua$") or text:find("^#![^\n]*lua") then
      -- A file's own options for luacheck would hide warnings.
      local plain = text:gsub("(%-%-%s*luacheck):", "%1 ")
      sources[#sources + 1] = { name = path:sub(#corpus + 1):gsub("[^%w_]", "-"), text = plain }
    end
  end
  table.sort(sources, function(a, b) return a.name < b.name end)
  return sources
end

-- Gives the warnings of each accepted file, and the number of wrong verdicts.
local function compare_verdicts(folder, sources)
  local warnings, accepted, wrong = {}, 0, 0
  for _, source in ipairs(sources) do
    local file = ("%s/%s.lua"):format(folder, source.name)
    write(file, source.text)
    local is_right = tools.luac_accepts(file)
    local is_accepted, own = tools.lint(spec, file)
    accepted = accepted + (is_right and 1 or 0)
    if is_accepted ~= is_right then
      wrong = wrong + 1
      print(("%s: only %s accepts it"):format(file, is_right and "luac" or "the linter"))
    elseif is_accepted then
      warnings[file] = own
    else
      os.remove(file)
    end
  end
  print(("%d files; luac accepts %d; %d verdicts differ"):format(#sources, accepted, wrong))
  return warnings, wrong
end

local function compare_warnings(folder, ours)
  local theirs = tools.luacheck(folder)
  local counts, differences = {}, {}
  local function tally(file, own, other, who)
    for key, message in pairs(own) do
      local row = key:match("%a+") .. (other[key] and " both" or " " .. who)
      if not other[key] then
        differences[#differences + 1] = ("%s:%s, only %s: %s"):format(file, key, who, message)
      end
      if not other[key] or who == "linter" then
        counts[row] = (counts[row] or 0) + 1
      end
    end
  end
  for file, own in pairs(ours) do
    tally(file, own, theirs[file] or {}, "linter")
    tally(file, theirs[file] or {}, own, "luacheck")
  end
  table.sort(differences)
  write(folder .. "/differences.txt", table.concat(differences, "\n") .. "\n")
  for _, kind in ipairs { "unused", "global", "label" } do
    local function count(who) return counts[kind .. " " .. who] or 0 end
    print(("%-6s  both %d, only the linter %d, only luacheck %d"):format(
      kind, count "both", count "linter", count "luacheck"))
  end
  print(("The differences are in %s/differences.txt"):format(folder))
end

local function compare(title, sources)
  print("## " .. title)
  local folder = tools.run("mktemp", "-d"):match("[^\n]+")
  local warnings, wrong = compare_verdicts(folder, sources)
  compare_warnings(folder, warnings)
  return wrong
end

local sources = read_corpus()
local damaged = {}
for _, source in ipairs(sources) do
  for copy = 1, copies do
    damaged[#damaged + 1] = { name = source.name .. "-" .. copy, text = damage(source.text) }
  end
end
local wrong = compare("The corpus", sources) + compare("Damaged", damaged)
os.exit(wrong == 0)
