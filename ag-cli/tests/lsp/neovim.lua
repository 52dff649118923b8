-- Uses each feature of `agc lsp sums.rs` as a person would. Where Neovim 0.7 has no command for one,
-- it sends the request through Neovim's client.

local SHORT, BUILD = 60 * 1000, 20 * 60 * 1000

local messages = {}
vim.lsp.handlers["window/showMessage"] = function(_, params)
  table.insert(messages, params.message)
end

local function same(found, expected)
  assert(vim.deep_equal(found, expected), vim.inspect(found) .. " is not " .. vim.inspect(expected))
end

-- Waits until `look` gives what is expected.
local function soon(expected, look, limit)
  vim.wait(limit or SHORT, function() return vim.deep_equal(look(), expected) end, 10)
  same(look(), expected)
end

local function each(field, items)
  return vim.tbl_map(function(item) return item[field] end, items)
end

local function lines(buffer)
  return vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true)
end

local function underlines()
  return each("message", vim.diagnostic.get(0))
end

local function go_to(pattern)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search(pattern, "c") > 0, pattern)
end

local function ask(method, params)
  params = vim.tbl_extend("keep", params or {}, vim.lsp.util.make_position_params(0, "utf-16"))
  local _, response = next(assert(vim.lsp.buf_request_sync(0, method, params, SHORT)))
  return assert(response.result, vim.inspect(response))
end

-- Runs a command that fills the quickfix list, and gives the texts in that.
local function listed(command, count)
  local window = vim.api.nvim_get_current_win()
  vim.fn.setqflist({})
  vim.fn.setloclist(window, {})
  local function items()
    return vim.list_extend(vim.fn.getqflist(), vim.fn.getloclist(window))
  end
  command()
  soon(count, function() return #items() end)
  local texts = each("text", items())
  vim.api.nvim_set_current_win(window)
  vim.cmd("cclose | lclose")
  return texts
end

local function has_message(part)
  return function() return table.concat(messages, "\n"):find(part, 1, true) ~= nil end
end

local function change_spec(old, new)
  local spec = table.concat(vim.fn.readfile("sums.rs"), "\n")
  local first, last = assert(spec:find(old, 1, true))
  vim.fn.writefile(vim.split(spec:sub(1, first - 1) .. new .. spec:sub(last + 1), "\n"), "sums.rs")
end

local function test()
  vim.o.hidden = true
  vim.fn.writefile({ "# 🦀\r", "let part = 40;\r" }, "parts.sum")
  vim.fn.writefile({ "let total = part", "  + 2", "  + lost; # 🦀 x", "let twice = total + total;" }, "main.sum")
  vim.cmd("edit main.sum")
  local main = vim.api.nvim_get_current_buf()

  -- Diagnostics, and a fix.
  soon({ "`lost` is not declared" }, underlines, BUILD)
  go_to("lost")
  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()
  soon("  + 0; # 🦀 x", function() return lines()[3] end)
  soon({}, underlines)

  -- A ranged edit after an emoji, in text that is then broken.
  local column = #"  + 0; # 🦀"
  vim.api.nvim_buf_set_text(0, 2, column, 2, column, { "", "" })
  soon(1, function() return #underlines() end)
  same({ vim.diagnostic.get(0)[1].lnum, vim.diagnostic.get(0)[1].code }, { 3, "syntax" })

  -- Hover.
  go_to("part")
  same(ask("textDocument/hover").contents.value, "part is 40")
  go_to("2")
  same(ask("textDocument/hover").contents.value:match("Term.value = %d+"), "Term.value = 2")

  -- Definition, in a file with CRLF that is not open.
  go_to("part")
  vim.lsp.buf.definition()
  soon("parts.sum", function() return vim.fn.expand("%:t") end)
  same(vim.api.nvim_win_get_cursor(0), { 2, 4 })
  local parts = vim.api.nvim_get_current_buf()
  vim.api.nvim_set_current_buf(main)
  vim.api.nvim_buf_set_lines(0, 3, 4, true, {})
  soon({}, underlines)

  -- References, highlights and symbols.
  go_to("part")
  same(listed(vim.lsp.buf.references, 2), { "let total = part", "let part = 40;" })
  go_to("total")
  vim.lsp.buf.document_highlight()
  local namespaces = vim.api.nvim_get_namespaces()
  local highlights = namespaces["vim_lsp_references"] or namespaces["nvim.lsp.references"]
  soon(3, function() return #vim.api.nvim_buf_get_extmarks(0, highlights, 0, -1, {}) end)
  same(listed(vim.lsp.buf.document_symbol, 2), { "[Constant] total", "[Constant] twice" })
  same(listed(function() vim.lsp.buf.workspace_symbol("pt") end, 1), { "[Constant] part" })

  -- Colours, folds and selections.
  local capabilities = vim.lsp.get_active_clients()[1].server_capabilities
  local types = capabilities.semanticTokensProvider.legend.tokenTypes
  local data = ask("textDocument/semanticTokens/full").data
  same({ data[3], types[data[4] + 1], data[8], types[data[9] + 1] }, { 3, "keyword", 5, "variable" })
  same(ask("textDocument/foldingRange"), { { startLine = 0, endLine = 2 } })
  local selection = ask("textDocument/selectionRange", { positions = { { line = 1, character = 4 } } })[1]
  same({ selection.range.start.line, selection.parent.range.start.line }, { 1, 0 })

  -- Completion of a keyword, and of a name that is not there yet.
  vim.o.virtualedit = "onemore"
  for _, case in ipairs({ { "l", { "let" } }, { "let more = ", { "more", "part", "total", "twice" } } }) do
    vim.api.nvim_buf_set_lines(0, 4, -1, false, { case[1] })
    vim.api.nvim_win_set_cursor(0, { 5, #case[1] })
    same(each("label", ask("textDocument/completion")), case[2])
  end
  vim.api.nvim_buf_set_lines(0, 4, -1, false, { "let last = late;" })

  -- Rename, in two files.
  go_to("part")
  vim.lsp.buf.rename("piece")
  soon("let total = piece", function() return lines()[1] end)
  same(lines(parts)[2], "let piece = 40;")

  -- A file that appears on disk.
  soon({ "`late` is not declared" }, underlines)
  vim.fn.writefile({ "let late = 1;" }, "late.sum")
  soon({}, underlines)

  -- A spec that does not compile leaves the old one serving.
  change_spec("Term.value = num.value;", "Term.valu = num.value;")
  soon(true, has_message("has no attribute `valu`"), BUILD)
  go_to("piece")
  same(ask("textDocument/hover").contents.value, "piece is 40")

  -- A new rule changes the underlines of text that was never saved. What it prints does no harm.
  change_spec("Term.valu = num.value;", [[Term.value = num.value;
    print!("Content-Length: 9\r\n\r\n{}\n", num.value);
    if num.value == 13 { std::process::abort(); }
    if num.value == 0 { warning!(num, "nothing is added"); }]])
  soon({ "nothing is added" }, underlines, BUILD)
  same(ask("textDocument/hover").contents.value, "piece is 40")

  -- After a crash, the next edit starts it again.
  vim.api.nvim_buf_set_lines(0, 2, 3, true, { "  + 13;" })
  soon(true, has_message("crashed"))
  vim.api.nvim_buf_set_lines(0, 2, 3, true, { "  + gone;" })
  soon({ "`gone` is not declared" }, underlines)
end

local passed, failure = xpcall(test, debug.traceback)
io.stderr:write(passed and "all passed\n" or failure .. "\n" .. table.concat(messages, "\n") .. "\n")
vim.cmd(passed and "qall!" or "cquit!")
