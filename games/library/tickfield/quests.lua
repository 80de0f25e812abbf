-- Quests as data. An objective is a name that any object can report to a player, and a quest is
-- done when it is open and all its objectives have been reported often enough.
local bag = require "tickfield.bag"
local spelling = require "tickfield.spelling"

local quests = {}

---@class tf.Objective
---@field id string what `quests.achieve` reports
---@field text string
---@field count? integer 1 by default
---@field in_real_life? boolean it is for a teacher to report

---@class tf.Quest
---@field id string
---@field title string
---@field objectives tf.Objective[]
---@field after? string the quest that opens it
---@field level? integer the level that opens it
---@field reward? { points?: integer, items?: table<string, integer> }

---@class tf.QuestBook
---@field [integer] tf.Quest
---@field levels? integer[] the points at which level 2 begins, level 3, and so on

local QUEST_KEYS = { "id", "title", "objectives", "after", "level", "reward" }
local OBJECTIVE_KEYS = { "id", "text", "count", "in_real_life" }

local function check(book)
  spelling.check("the book of quests", book, { "levels" })
  local ids = {}
  for index, quest in ipairs(book) do
    if type(quest.id) ~= "string" or type(quest.title) ~= "string" or not quest.objectives then
      error(("quest %d needs an id, a title and objectives"):format(index))
    end
    if ids[quest.id] then error(("two quests are called '%s'"):format(quest.id)) end
    if quest.after and not ids[quest.after] then
      error(("quest '%s' is after '%s', which is no earlier quest"):format(quest.id, quest.after))
    end
    local what = ("quest '%s'"):format(quest.id)
    spelling.check(what, quest, QUEST_KEYS)
    spelling.check("the reward of " .. what, quest.reward, { "points", "items" })
    for number, objective in ipairs(quest.objectives) do
      if type(objective.id) ~= "string" or type(objective.text) ~= "string" then
        error(("objective %d of %s needs an id and a text"):format(number, what))
      end
      spelling.check(("objective '%s'"):format(objective.id), objective, OBJECTIVE_KEYS)
    end
    ids[quest.id] = true
  end
end

---@param player tf.Self|tf.View
---@param quest string
---@return boolean
function quests.is_done(player, quest)
  return player.quests_done[quest] == true
end

---In Update: reports progress to a player. It counts even before its quest is open.
---@param act tf.Act
---@param player integer
---@param objective string
---@param token? string|integer reports with one token count once, such as those of one book
function quests.achieve(act, player, objective, token)
  act:send(player, "Achieved", { objective = objective, token = token })
end

---The objectives that a teacher reports, in the order of the book.
---@param book tf.QuestBook
---@return tf.Objective[]
function quests.in_real_life(book)
  local list = {}
  for _, quest in ipairs(book) do
    for _, objective in ipairs(quest.objectives) do
      if objective.in_real_life then list[#list + 1] = objective end
    end
  end
  return list
end

local function is_open(self, quest)
  return not quests.is_done(self, quest.id) and self.level >= (quest.level or 1)
    and (not quest.after or quests.is_done(self, quest.after))
end

local function progress(self, objective)
  local needed = objective.count or 1
  return math.min(self.quest_counts[objective.id] or 0, needed), needed
end

local function first_finished(self, book)
  for _, quest in ipairs(book) do
    local is_finished = is_open(self, quest)
    for _, objective in ipairs(quest.objectives) do
      local count, needed = progress(self, objective)
      is_finished = is_finished and count == needed
    end
    if is_finished then return quest end
  end
end

local function finish(self, act, quest, levels)
  local reward = quest.reward or {}
  self.quests_done[quest.id] = true
  self.points = self.points + (reward.points or 0)
  for kind, count in pairs(reward.items or {}) do bag.add(act, self.id, kind, count) end
  act:send(self.id, "QuestDone", { quest = quest.id, title = quest.title })
  while levels[self.level] and self.points >= levels[self.level] do
    self.level = self.level + 1
    act:send(self.id, "LevelUp", { level = self.level })
  end
end

---The open quests and their objectives, as lines of text.
---@param player tf.Self|tf.View
---@param book tf.QuestBook
---@return string
function quests.describe(player, book)
  local lines = {}
  for _, quest in ipairs(book) do
    if is_open(player, quest) then
      lines[#lines + 1] = quest.title
      for _, objective in ipairs(quest.objectives) do
        local count, needed = progress(player, objective)
        lines[#lines + 1] = ("  %s %s%s"):format(count == needed and "✓" or "·", objective.text,
          needed > 1 and (" (%d/%d)"):format(count, needed) or "")
      end
    end
  end
  return #lines > 0 and table.concat(lines, "\n") or "Nothing is left to do."
end

---A part for players. It reads `Achieved`, and then sends itself `QuestsChanged`, after any
---`QuestDone { quest, title }` and `LevelUp { level }`.
---@param book tf.QuestBook
---@return tf.Part
function quests.journal(book)
  check(book)
  local known = {}
  for _, quest in ipairs(book) do
    for _, objective in ipairs(quest.objectives) do known[objective.id] = true end
  end

  local function count(self, act, report)
    local id = report.objective
    if not known[id] then return end
    local token = report.token and id .. " " .. report.token
    if token and self.quest_tokens[token] then return end
    if token then self.quest_tokens[token] = true end
    self.quest_counts[id] = (self.quest_counts[id] or 0) + 1
    local quest = first_finished(self, book)
    while quest do -- one that is done may open another that needs nothing more
      finish(self, act, quest, book.levels or {})
      quest = first_finished(self, book)
    end
    act:send(self.id, "QuestsChanged")
  end

  return {
    state = { points = 0, level = 1, quests_done = {}, quest_counts = {}, quest_tokens = {} },
    private = { "points", "level" },
    on = { Achieved = count },
  }
end

return quests
