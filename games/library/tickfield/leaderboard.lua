-- High scores. Keep them in a service field, which mail reaches from every map.
local spelling = require "tickfield.spelling"

local leaderboard = {}

local function lines_of(boards, unit)
  local lines = {}
  for title, entries in pairs(boards) do
    if title ~= "" then lines[#lines + 1] = (#lines > 0 and "\n" or "") .. title end
    for place, entry in ipairs(entries) do
      lines[#lines + 1] = ("%d. %s: %s%s"):format(place, entry.name, entry.score, unit)
    end
  end
  return lines
end

---A part that keeps each name's best `Score { name, score, board? }`, and answers
---`ShowScores { to }` with a panel for that player.
---@param options? { title?: string, size?: integer, lowest_wins?: boolean, unit?: string }
---@return tf.Part
function leaderboard.keeper(options)
  spelling.check("leaderboard.keeper", options, { "title", "size", "lowest_wins", "unit" })
  options = options or {}
  local size, unit = options.size or 10, options.unit and " " .. options.unit or ""

  local function is_better(a, b)
    if options.lowest_wins then return a.score < b.score end
    return a.score > b.score
  end

  -- The sort is stable, so of two equal scores the earlier stays ahead.
  local function record(self, _, new)
    local entries = {}
    for _, entry in ipairs(self.best[new.board or ""] or {}) do
      if entry.name ~= new.name then
        entries[#entries + 1] = entry
      elseif not is_better(new, entry) then
        return
      end
    end
    entries[#entries + 1] = { name = new.name, score = new.score }
    table.sort(entries, is_better)
    for place = #entries, size + 1, -1 do entries[place] = nil end
    self.best[new.board or ""] = entries
  end

  local function show(self, act, request)
    local lines = lines_of(self.best, unit)
    act:show {
      id = "scores", to = request.to, style = "list", title = options.title or "High scores",
      text = #lines > 0 and table.concat(lines, "\n") or "No names yet. Yours could be the first.",
      choices = { "OK" },
    }
  end

  return { state = { best = {} }, on = { Score = record, ShowScores = show } }
end

---A part that shows the scores to whoever uses it.
---@param field string the name of the field whose kind is the keeper
---@return tf.Part
function leaderboard.sign(field)
  local function ask(_, act, used) act:send(field, "ShowScores", { to = used.sender }) end
  return { on = { Used = ask } }
end

return leaderboard
