-- Types a line into the open file, waits for its diagnostic, takes the first quick fix, and saves.
local function session()
  local id = vim.lsp.start_client({ cmd = { vim.env.PYTHON, "-m", "tactful", "lsp" }, root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(0, id)
  local function until_findings(count)
    assert(vim.wait(90000, function() return #vim.diagnostic.get(0) == count end), "no " .. count .. " findings")
  end
  vim.cmd("normal! Go" .. vim.env.TYPED)
  until_findings(1)
  local found = vim.diagnostic.get(0)[1]
  io.stdout:write(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col))
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.ui.select = function(actions, _, choose) choose(actions[1]) end
  vim.lsp.buf.code_action()
  until_findings(0)
  vim.cmd("write")
end

local ok, problem = pcall(session)
if not ok then io.stderr:write(problem) end
vim.cmd(ok and "qall!" or "cquit")
