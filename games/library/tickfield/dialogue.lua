-- Dialogue trees and menus. They run in the player's own turn, so a choice changes the player's
-- state and bag at once, and no two players get in each other's way.
local spelling = require "tickfield.spelling"

local dialogue = {}

local PANEL = "dialogue"
local PAGE_KEYS = {
  "title", "text", "style", "entry", "portrait", "place", "grid", "gauges", "rows", "monospace",
}
local CHOICE_KEYS = { "text", "to", "update", "icon", "count", "cells", "selected", "disabled" }

---@class tf.Choice
---@field [1]? string its text
---@field text? string the same
---@field to? string the next page; with none the conversation ends
---@field update? fun(self: tf.Self, act: tf.Act, text: string) what choosing it does
---@field [string] any `icon`, `count`, `cells`, `selected` and `disabled`, as for `act:show`

---@class tf.Entry
---@field to? string the next page
---@field update? fun(self: tf.Self, act: tf.Act, text: string) what the typed text does

---@class tf.Page
---@field entry? tf.Entry asks for a line of text
---@field title? string by default the speaker's name or label
---@field text? string
---@field style? "dialogue"|"list"
---@field [string] any portrait, place, grid, gauges, rows and monospace, as for `act:show`
---@field [integer] tf.Choice|string|false|nil false and nil are left out; by default "OK"

---A function makes the page in Gather, and may give the name of another page instead.
---@alias tf.PageMaker fun(self: tf.Self, world: tf.World, speaker: tf.View): tf.Page|string
---@alias tf.Pages table<string, tf.Page|tf.PageMaker>

-- Gives the page and, if a function has just made it, that function's name.
local function find_page(pages, name, self, world, speaker)
  local page = pages[name]
  if not page then error(("there is no page of dialogue called %q"):format(name), 0) end
  local is_made = type(page) == "function"
  if is_made then page = page(self, world, speaker) end
  if type(page) == "string" then return find_page(pages, page, self, world, speaker) end
  if type(page) ~= "table" then
    error(("the page %q is %s; give a table, or another page's name"):format(name, page), 0)
  end
  return page, is_made and name
end

local function choices_of(page)
  local choices = {}
  for key, choice in pairs(page) do
    if type(key) == "number" and choice then
      choices[#choices + 1] = type(choice) == "string" and { choice } or choice
    end
  end
  return (#choices > 0 or page.entry or page.grid) and choices or { { "OK" } }
end

-- As it comes back in an answer.
local function text_of(choice)
  return (choice[1] or choice.text or "") .. ""
end

local function check_page(page, name)
  local what = ("page '%s'"):format(name)
  spelling.check(what, page, PAGE_KEYS)
  spelling.check("the entry of " .. what, page.entry, { "to", "update" })
  for _, choice in ipairs(choices_of(page)) do
    spelling.check("a choice of " .. what, choice, CHOICE_KEYS)
  end
end

local function panel_of(page, player, speaker, portraits)
  local choices = {}
  for index, choice in ipairs(choices_of(page)) do
    choices[index] = {
      text = text_of(choice), icon = choice.icon, count = choice.count, cells = choice.cells,
      selected = choice.selected, disabled = choice.disabled,
    }
  end
  local is_spoken = portraits and not page.title and speaker.sprite ~= "none"
  return {
    id = PANEL, to = player, style = page.style or "dialogue",
    title = page.title or speaker.name or speaker.label, text = page.text, choices = choices,
    entry = page.entry and true, portrait = page.portrait or is_spoken and speaker.sprite or nil,
    place = page.place, grid = page.grid, gauges = page.gauges, rows = page.rows,
    monospace = page.monospace,
  }
end

-- By its text, since the page may have gained or lost a choice; among equal texts, by its place.
local function find_choice(page, answer)
  if not answer.choice or answer.choice == 0 then return page.entry end
  local choices = choices_of(page)
  local chosen = choices[answer.choice]
  if chosen and text_of(chosen) == answer.text then return chosen end
  for _, choice in ipairs(choices) do
    if text_of(choice) == answer.text then return choice end
  end
end

---In Update: opens a page for a player, with this object as the speaker.
---@param act tf.Act
---@param player integer
---@param page string
function dialogue.open(act, player, page)
  act:send(player, "Talk", { page = page })
end

---A part that opens its `page` for whoever uses it.
---@return tf.Part
function dialogue.speaker()
  return {
    state = { page = "" },
    on = { Used = function(self, act, used) dialogue.open(act, used.sender, self.page) end },
  }
end

---A part for players, which shows these pages. A conversation ends if its speaker leaves the field.
---@param pages tf.Pages
---@param options? { portraits?: boolean } a page with no title shows its speaker's sprite
---@return tf.Part
function dialogue.listener(pages, options)
  if type(pages) ~= "table" then error("dialogue.listener takes the table of pages") end
  spelling.check("dialogue.listener", options, { "portraits" })
  for name, page in pairs(pages) do
    if type(page) == "table" then check_page(page, name) end
  end
  local portraits = options and options.portraits
  local show = {}

  function show.gather(self, world, talk)
    local speaker = world:get(talk.speaker or (talk.sender ~= 0 and talk.sender or self.id))
    if not speaker then return nil end
    local page, maker = find_page(pages, talk.page, self, world, speaker)
    if maker then check_page(page, maker) end
    return panel_of(page, self.id, speaker, portraits), talk.page, speaker.id
  end

  function show.update(self, act, panel, name, speaker)
    self.dialogue_page, self.dialogue_speaker = name, speaker
    act:show(panel)
  end

  local choose = {}

  -- The page is made again, so a choice counts only if it would still be offered now.
  function choose.gather(self, world, answer)
    local speaker = answer.panel == PANEL and world:get(self.dialogue_speaker)
    if not speaker then return nil end
    local page = find_page(pages, self.dialogue_page, self, world, speaker)
    local choice = find_choice(page, answer)
    if choice and choice.disabled then choice = nil end
    return choice or { to = self.dialogue_page }, speaker.id, answer.text
  end

  -- The next page waits a tick, so that it sees what the choice did.
  function choose.update(self, act, choice, speaker, text)
    if choice.update then choice.update(self, act, text) end
    if choice.to then act:send(self.id, "Talk", { page = choice.to, speaker = speaker }) end
  end

  return {
    state = { dialogue_page = "", dialogue_speaker = 0 },
    on = { Talk = show, Answer = choose },
  }
end

return dialogue
