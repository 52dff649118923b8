-- Runs the three programs that are compared. A warning is a key such as "3:7 unused".

local tools = {}

local AGC = os.getenv("AGC") or "agc"

local KINDS_OF_CODES = {
  ["111"] = "global", ["112"] = "global", ["113"] = "global",
  ["211"] = "unused", ["212"] = "unused", ["213"] = "unused",
  ["231"] = "unused", ["232"] = "unused", ["233"] = "unused",
  ["521"] = "label",
}

-- The output of a command, with its errors, and its exit status.
function tools.run(...)
  local words = {}
  for index, word in ipairs { ... } do
    words[index] = "'" .. word:gsub("'", [['\'']]) .. "'"
  end
  local pipe = assert(io.popen(table.concat(words, " ") .. " 2>&1"))
  local output = pipe:read("a")
  local _, _, status = pipe:close()
  return output, status
end

function tools.luac_accepts(file)
  local output, status = tools.run("luac5.4", "-p", file)
  assert(status <= 1, output)
  return status == 0
end

-- Whether the spec accepts a file, and the messages of its warnings by their keys.
function tools.lint(spec, file)
  local output, status = tools.run(AGC, "eval", spec, file, "--attr", "globals")
  -- A failure that points at no place in the file is no verdict on it.
  assert(status == 0 or status == 1 and output:find(file .. ":", 1, true), output)
  local warnings = {}
  for code, message, line, column in output:gmatch("Warning%[([%a-]+)%]: ([^\n]*)\n[^\n]*:(%d+):(%d+) %]") do
    local kind = code == "unused-label" and "label" or code
    -- luacheck points at a label's colons.
    warnings[("%d:%d %s"):format(line, kind == "label" and column - 2 or column, kind)] = message
  end
  return status == 0, warnings
end

-- The same warnings from luacheck, for each file of a folder.
function tools.luacheck(folder)
  local output, status = tools.run(
    "luacheck", folder, "--no-config", "--std=lua54", "--no-self", "--codes", "--formatter=plain")
  assert(status <= 2, output)
  local files = {}
  for file, place, code, message in output:gmatch("([^\n]-):(%d+:%d+): %(%a(%d+)%) ([^\n]*)") do
    files[file] = files[file] or {}
    if KINDS_OF_CODES[code] then
      files[file][place .. " " .. KINDS_OF_CODES[code]] = message
    end
  end
  return files
end

return tools
