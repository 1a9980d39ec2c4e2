-- Uses the language server as a person would, and prints what Neovim showed as JSON.
local seen = {}

local function wait(what, is_done)
  assert(vim.wait(120000, is_done, 20), "gave up waiting for " .. what)
end

local function wait_for_rule(rule)
  wait(rule or "a clean buffer", function()
    return (vim.diagnostic.get(0)[1] or {}).code == rule
  end)
end

local function go_to_definition(text)
  local from = vim.api.nvim_get_current_buf()
  vim.fn.search(text, "cw")
  vim.lsp.buf.definition()
  wait("a jump", function()
    return vim.api.nvim_get_current_buf() ~= from and #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end)
  return vim.fn.expand("%:t") .. ":" .. vim.fn.line(".")
end

vim.cmd.edit("ask.py")
vim.fn.setline(5, '    return client.responses.create(model="m", input=page[:300])')
wait_for_rule("changed-value")
vim.cmd.undo()
wait_for_rule(nil)

vim.fn.search("200", "cw")
vim.lsp.buf.hover()
wait("the hover", function()
  return vim.b.lsp_floating_preview
end)
seen.hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, false)
seen.entry = go_to_definition("200")
seen.back = go_to_definition("ask:page")

vim.fn.append("$", "MAX_ROWS = 20")
wait_for_rule("unnamed-cap")
vim.fn.search("= 20", "cew")
vim.ui.select = function(choices, _, choose)
  choose(vim.iter(choices):find(function(choice)
    return choice.action.title:find("@kept door", 1, true)
  end))
end
vim.lsp.buf.code_action()
wait_for_rule("invalid-entry")
seen.comment = vim.fn.getline(6)

io.stdout:write(vim.json.encode(seen))
