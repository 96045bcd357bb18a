-- A short session in Neovim, through its own client: an included file is opened, a warning in it is
-- fixed, a name is looked up and renamed, and a line is typed. editor.sh then checks the saved files.

local function await(what, condition)
  assert(vim.wait(10000, condition, 10), "waited in vain for " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 10000))
  return assert(reply.result, method .. " has no result")
end

local function session()
  await("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local warnings = vim.diagnostic.get(0)
  assert(#warnings == 1, vim.inspect(warnings))
  assert(line(1):sub(warnings[1].col + 1, warnings[1].end_col) == "law -5")

  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()
  await("the fix", function() return line(1):find("law i 5") and #vim.diagnostic.get(0) == 0 end)

  vim.fn.cursor(2, 7)
  assert(ask("hover").contents.value:find("turn, a label: 4 octal, 4 decimal"))
  assert(#ask("references", { context = { includeDeclaration = true } }) == 3)
  assert(ask("completion").items[1].label == "turn")
  assert(ask("documentSymbol")[1].children[1].name == "t")
  assert(#ask("semanticTokens/full").data == 8 * 5)
  assert(ask("inlayHint")[2].label == "0006 600004 5 us")
  vim.lsp.buf.definition()
  await("the jump", function() return vim.fn.line(".") == 1 end)

  vim.lsp.buf.rename("veer")
  await("the renaming", function() return line(2) == "\tjmp veer" end)

  vim.cmd("normal Goend,\thlx")
  vim.cmd("left")
  await("the typing error", function() return #vim.diagnostic.get(0) == 1 end)
  vim.cmd("normal $rt")
  await("its cure", function() return #vim.diagnostic.get(0) == 0 end)
  vim.cmd("wall")
end

local passed, trouble = pcall(session)
if not passed then
  io.stderr:write(trouble, "\n")
end
vim.cmd(passed and "qall!" or "cquit")
