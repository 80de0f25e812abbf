-- Chat: to those nearby, and commands that begin with a slash.
local spelling = require "tickfield.spelling"

local chat = {}

---@class tf.Command
---@field help? string its line in /help, which is "/NAME" by default
---@field role? string only a player with this role has it
---@field gather? fun(self: tf.Self, world: tf.World, words: string): ... gives the plan
---@field update? fun(self: tf.Self, act: tf.Act, ...: any) gets the plan, or else the words

local HELP = "/all TEXT reaches the whole map, and /tell NAME TEXT one player anywhere."
local NEARBY = { within = 64 }

local function say(_, act, text, listeners) act:say(text, listeners) end

local function players_within(self, world, radius)
  local ids = { self.id }
  for _, player in ipairs(world:near(radius, self.kind)) do ids[#ids + 1] = player.id end
  return ids
end

---In Gather: splits a command's words into a player and the rest. A name may have spaces, so the
---longest that is somebody's wins.
---@param world tf.World
---@param words string
---@return integer? id
---@return string name
---@return string rest
function chat.addressee(world, words)
  local id, name, rest = nil, "", ""
  for space, start in (words .. " "):gmatch("() +()") do
    local found = world:player(words:sub(1, space - 1))
    if found then id, name, rest = found, words:sub(1, space - 1), words:sub(start) end
  end
  return id, name, rest
end

local function tell(self, world, words)
  local listener, name, text = chat.addressee(world, words)
  if listener and text == "" then -- the last word may be the message, after a shorter name
    local head, last = words:match("^(.*%S) +(%S+) *$")
    listener, name, text = chat.addressee(world, head or "")
    if listener then text = text == "" and last or text .. " " .. last end
  end
  if not listener then return "Nobody has that name, or there was nothing to tell.", { self.id } end
  if not world:is_online(listener) then return name .. " is away.", { self.id } end
  local listeners = listener == self.id and { self.id } or { self.id, listener }
  return "(to " .. name .. ") " .. text, listeners
end

local function to_all(self, world, words)
  if words == "" then return HELP, { self.id } end
  return "(to all) " .. words, players_within(self, world, math.max(world.width, world.height))
end

-- A command of a moderator's. `punish` acts on the player, and gives the words for the moderator.
local function sanction(help, punish)
  return {
    role = "moderator",
    help = help,
    gather = function(_, world, words)
      local id, name, rest = chat.addressee(world, words)
      return id or false, name, rest
    end,
    update = function(self, act, id, name, rest)
      local outcome = id and punish(act, id, rest)
      act:say(outcome and name .. outcome or help, self.id)
    end,
  }
end

local BUILT_IN = {
  all = { gather = to_all, update = say },
  tell = { gather = tell, update = say },
  mute = sanction("/mute NAME MINUTES silences a player.", function(act, id, rest)
    local minutes = rest == "" and 10 or tonumber(rest:match("^%d%d?%d?%d?%d?$") or "")
    if not minutes or minutes == 0 then return nil end
    act:mute(id, 60 * minutes)
    return (" is muted for %d minute%s."):format(minutes, minutes == 1 and "" or "s")
  end),
  unmute = sanction("/unmute NAME lets a player speak again.", function(act, id, rest)
    if rest ~= "" then return nil end
    act:mute(id, 0)
    return " may speak again."
  end),
  kick = sanction("/kick NAME REASON disconnects a player.", function(act, id, reason)
    act:kick(id, reason ~= "" and reason or nil)
    return " is kicked."
  end),
  gather = {
    role = "teacher",
    help = "/gather brings everyone who is online to you.",
    gather = function(self, world)
      local others = {}
      for _, player in ipairs(world:players()) do
        if player.id ~= self.id then others[#others + 1] = player.id end
      end
      return others
    end,
    update = function(self, act, others)
      act:send(others, "chat.Gather", { field = self.field, x = self.x, y = self.y })
      act:say("Gather round, everyone!")
    end,
  },
}

local function join_commands(own)
  local commands = {}
  for name, command in pairs(BUILT_IN) do commands[name] = command end
  for name, command in pairs(own or {}) do
    if type(name) ~= "string" or not name:find("^[^%s/]+$") then
      error("a command's name is one word, without the slash")
    end
    if type(command) == "function" then command = { update = command } end
    if command and not (type(command) == "table" and command.update) then
      error(("command '%s' is neither a function nor a table with update"):format(name))
    end
    spelling.check(("command '%s'"):format(name), command, { "help", "role", "gather", "update" })
    commands[name:lower()] = command or nil
  end
  return commands
end

local function may_use(self, world, command)
  return command and (not command.role or world:has_role(self.id, command.role))
end

local function help_lines(self, world, commands)
  local lines = { commands.all == BUILT_IN.all and commands.tell == BUILT_IN.tell and HELP or nil }
  for name, command in pairs(commands) do
    local is_described = lines[1] == HELP and (name == "all" or name == "tell")
    if not is_described and may_use(self, world, command) then
      lines[#lines + 1] = command.help or "/" .. name
    end
  end
  return lines
end

local function say_lines(self, act, lines)
  for _, line in ipairs(lines) do act:say(line, self.id) end
end

---A part for players, which says aloud what they type, and runs their commands.
---@param options? { radius?: integer, commands?: table<string, tf.Command|function|false> } how far
---plain chat carries, by default to all who see it; and the game's own commands, by name
---@return tf.Part
function chat.voice(options)
  spelling.check("chat.voice", options, { "radius", "commands" })
  local radius = options and options.radius
  local commands = join_commands(options and options.commands)

  local function read(self, world, message)
    local name, words = message.text:match("^/(%S*) *(.*)")
    if not name then return say, message.text, radius and players_within(self, world, radius) end
    local command = commands[name:lower()]
    if not may_use(self, world, command) then
      return say_lines, help_lines(self, world, commands)
    end
    if not command.gather then return command.update, words end
    return command.update, command.gather(self, world, words)
  end

  local function run(self, act, update, ...)
    if (...) ~= nil then update(self, act, ...) end
  end

  local function follow(_, act, to) act:teleport(to.field, to.x, to.y, NEARBY) end

  return { on = { Chat = { gather = read, update = run }, ["chat.Gather"] = follow } }
end

return chat
