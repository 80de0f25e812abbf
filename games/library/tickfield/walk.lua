-- Walking: by held keys, to a click, or to wherever a WalkTo message says. One who stands still has
-- no timer, and so sleeps.
local grid = require "tickfield.grid"
local spelling = require "tickfield.spelling"

local walk = {}

local steps = grid.steps
local NO_GOAL = {}
local REMEMBERED_STEPS = 32 -- of a longer path the rest is found again, and may be better by then

local function without(list, unwanted)
  local rest = {}
  for _, item in ipairs(list) do
    if item ~= unwanted then rest[#rest + 1] = item end
  end
  return rest
end

-- The key pressed last leads. A tap is kept until the next step, so that a short one is not lost.
local function press(self, wish, input)
  wish.keys = without(wish.keys or self.walk_keys, input.action)
  if input.down then
    wish.keys[#wish.keys + 1] = input.action
    wish.tap, wish.goal = input.action, NO_GOAL
  end
end

local function aim(self, wish, to)
  local within = type(to.within) == "table" and to.within or nil
  wish.goal = { field = self.field, x = to.x, y = to.y, object = to.object, within = within }
end

-- What each message about walking does to the wish, which becomes the turn's plan. It has `keys`
-- and `goal` only if they change, since storing a table costs more than the rest of a step.
local readers = {
  WalkTo = aim,
  Stepped = function(_, wish) wish.busy = false end,
  Joined = function(_, wish) wish.busy, wish.goal = false, NO_GOAL end,
}

local function reader_of(message)
  local type = message.type
  if type ~= "Input" then return readers[type] end
  if steps[message.action] then return press end
  return message.action == "click" and message.down and aim
end

local function read_mail(self, inbox)
  local wish
  for index = 1, #inbox do
    local message = inbox[index]
    local read = reader_of(message)
    if read then
      wish = wish or { tap = self.walk_tap, busy = self.walk_busy, facing = false, step = false }
      read(self, wish, message)
    end
  end
  return wish
end

local function locate(self, world, goal)
  if goal.field ~= self.field then return nil end
  if goal.object and goal.object ~= 0 then return world:get(goal.object) end
  return goal.x and goal.y and goal
end

local function step_number(dx, dy)
  return 5 + dx + 3 * dy
end

-- By their numbers. On a diagonal a walker faces sideways.
local STEPS = {}
for y = -1, 1 do
  for x = -1, 1 do
    local facing = grid.towards({ x = 0, y = 0 }, { x = 2 * x, y = y })
    STEPS[step_number(x, y)] = { x = x, y = y, facing = facing }
  end
end

-- Between neighbours a difference of more than one cell goes round the edge of the field.
local function step_between(from, to)
  local dx, dy = to.x - from.x, to.y - from.y
  return step_number(dx > 1 and -1 or dx < -1 and 1 or dx, dy > 1 and -1 or dy < -1 and 1 or dy)
end

local function cuts_corner(self, world, step)
  return step.x ~= 0 and step.y ~= 0
    and not (world:is_free(self.x + step.x, self.y) and world:is_free(self.x, self.y + step.y))
end

-- No path ends in a wall, so the way to one ends beside it.
local function find_path(world, place, within, legs)
  local options = not within and legs.path_options
    or { avoid = true, diagonal = legs.diagonal, cost = legs.cost, within = within }
  if not world:is_wall(place.x, place.y) then return world:path(place.x, place.y, options) end
  local best
  for _, direction in ipairs(grid.directions) do
    local side = grid.ahead(place, direction)
    local path = world:is_free(side.x, side.y) and world:path(side.x, side.y, options)
    if path and (not best or #path < #best) then best = path end
  end
  return best
end

-- Never 1, so that the table is not taken for a list with holes.
local function cell_key(place)
  return place.y * 4096 + place.x + 2
end

-- A path as the step to take from each of its cells. Kept so, it is stored once, and stays right
-- after a step that failed.
local function steps_along(self, path)
  local way, from = {}, self
  for index = 1, math.min(#path, REMEMBERED_STEPS) do
    way[cell_key(from)] = step_between(from, path[index])
    from = path[index]
  end
  return way
end

local function remembered_step(self, world, goal)
  local step = goal.way and STEPS[goal.way[cell_key(self)] or 0]
  return step and world:is_free(self.x + step.x, self.y + step.y)
    and not cuts_corner(self, world, step) and step
end

local function has_arrived(self, world, place, legs)
  local distance = grid.distance(self, place)
  local is_beside = distance == 1
    or (legs.diagonal and distance == 2 and self.x ~= place.x and self.y ~= place.y)
  return distance == 0 or (is_beside and not world:is_free(place.x, place.y))
end

local function arrive(wish, goal, place, facing)
  wish.facing, wish.arrived = facing, { x = place.x, y = place.y, object = goal.object or 0 }
end

-- Gives a step to take, or ends the goal.
local function pursue(self, world, wish, legs)
  local goal = wish.goal or self.walk_goal
  local place = locate(self, world, goal)
  local remembered = place and remembered_step(self, world, goal)
  if remembered then return remembered end
  if place and has_arrived(self, world, place, legs) then
    arrive(wish, goal, place, grid.towards(self, place))
  elseif place then
    local path = find_path(world, place, goal.within, legs)
    if path and #path == 1 and not world:is_free(path[1].x, path[1].y) then
      -- It is beside the goal after all, across an edge that wraps.
      arrive(wish, goal, place, STEPS[step_between(self, path[1])].facing)
    elseif path and #path > 0 then
      if place == goal then -- an object may move, so the way to one is not kept
        aim(self, wish, goal)
        wish.goal.way = steps_along(self, path)
      end
      return STEPS[step_between(self, path[1])]
    end
  end
  if goal.field then wish.goal = NO_GOAL end
end

-- Two held keys make a diagonal. Where that is barred, the walker slides along the wall.
local function combine_keys(self, world, keys, leading)
  for index = #keys, 1, -1 do
    local other = steps[keys[index]]
    if (other.x == 0) ~= (leading.x == 0) then
      local both = STEPS[step_number(leading.x + other.x, leading.y + other.y)]
      if world:is_free(self.x + both.x, self.y + both.y) and not cuts_corner(self, world, both) then
        return both
      end
      local is_barred = world:is_wall(self.x + leading.x, self.y + leading.y)
      return is_barred and STEPS[step_number(other.x, other.y)] or leading
    end
  end
  return leading
end

local function follow_keys(self, world, wish, legs)
  local keys = wish.keys or self.walk_keys
  local key = steps[wish.tap] or steps[keys[#keys] or ""]
  if not key then return nil end
  local step = STEPS[step_number(key.x, key.y)]
  wish.pushes = legs.push
  return legs.diagonal and combine_keys(self, world, keys, step) or step
end

local function ticks_of(self, world, step, pace)
  if type(pace) == "function" then pace = pace(self, world, self.x + step.x, self.y + step.y) end
  return step.x ~= 0 and step.y ~= 0 and (pace * 14 + 5) // 10 or pace
end

local function plan(self, world, inbox, legs)
  local wish = read_mail(self, inbox)
  if not wish or wish.busy then return wish end
  local step = follow_keys(self, world, wish, legs) or pursue(self, world, wish, legs)
  if step then
    wish.facing, wish.tap, wish.busy = step.facing, "", true
    wish.ticks = ticks_of(self, world, step, legs.pace)
    wish.step = not world:is_wall(self.x + step.x, self.y + step.y) and step
  end
  return wish
end

---In Update: takes no step for so many ticks.
---@param self tf.Self
---@param act tf.Act
---@param ticks integer
function walk.pause(self, act, ticks)
  self.walk_busy = true
  act:cancel("Stepped")
  act:after(ticks, "Stepped")
end

local function carry_out(self, act, wish, usual_ticks)
  if wish.keys then self.walk_keys = wish.keys end
  if wish.goal then self.walk_goal = wish.goal end
  if wish.facing then self.facing = wish.facing end
  self.walk_tap, self.walk_busy = wish.tap, wish.busy
  local step, ticks = wish.step, wish.ticks ~= usual_ticks and wish.ticks or nil
  if step and (ticks or wish.pushes) then
    act:move(step.x, step.y, { ticks = ticks, push = wish.pushes })
  elseif step then
    act:move(step.x, step.y)
  end
  if wish.ticks then walk.pause(self, act, wish.ticks) end
  if wish.arrived then act:send(self.id, "Arrived", wish.arrived) end
end

---@class tf.Legs
---@field pace? integer|fun(self: tf.Self, world: tf.World, x: integer, y: integer): integer ticks
---for a step, 3 by default; a function runs in Gather, and gets the cell ahead
---@field diagonal? boolean eight directions, without cutting corners
---@field push? integer how many pushable objects a step by key may push
---@field cost? string the tile property that says what a cell costs a path

---A part that walks. It takes a player's arrow keys and clicks, and `WalkTo` with `x` and `y` or an
---`object` to follow, and perhaps a rectangle to stay `within`. At the goal, or beside one that is
---not free, it sends itself `Arrived`.
---@param options? tf.Legs
---@return tf.Part
function walk.legs(options)
  spelling.check("walk.legs", options, { "pace", "diagonal", "push", "cost" })
  options = options or {}
  local legs = {
    pace = options.pace or 3, diagonal = options.diagonal, push = options.push, cost = options.cost,
    path_options = { avoid = true, diagonal = options.diagonal, cost = options.cost },
  }
  local usual_ticks = type(legs.pace) == "function" and 3 or legs.pace
  return {
    pace = usual_ticks,
    predict = type(legs.pace) ~= "function" and not legs.diagonal,
    state = { facing = "down", walk_keys = {}, walk_tap = "", walk_goal = {}, walk_busy = false },
    public = { "facing" },
    gather = function(self, world, inbox) return plan(self, world, inbox, legs) end,
    update = function(self, act, wish) carry_out(self, act, wish, usual_ticks) end,
  }
end

---In Update: gives up the goal.
---@param self tf.Self
function walk.stop(self)
  self.walk_goal = {}
end

---In Update: puts off the next stroll.
---@param act tf.Act
---@param ticks integer
function walk.linger(act, ticks)
  act:cancel("Roam")
  act:after(ticks, "Roam")
end

local function spot_near_home(self, world)
  local x = self.home_x - self.range - 1 + world:random(2 * self.range + 1)
  local y = self.home_y - self.range - 1 + world:random(2 * self.range + 1)
  return { x = x, y = y }
end

-- A coordinate from `first` to `last`, within `range` of the one there that is nearest to `from`.
local function draw_near(world, from, range, first, last)
  from = math.max(first, math.min(last, from))
  first, last = math.max(first, from - range), math.min(last, from + range)
  return first - 1 + world:random(last - first + 1)
end

local function spot_in_area(self, world)
  local area = self.area
  if not area.width then return spot_near_home(self, world) end
  return {
    x = draw_near(world, self.x, self.range, area.x, area.x + area.width - 1),
    y = draw_near(world, self.y, self.range, area.y, area.y + area.height - 1),
    within = grid.contains(area, self) and area or nil,
  }
end

---A part, beside `legs`, that strolls to free cells within `range` of where it was born. With
---`area = true` it instead roams all over the rectangle in its state `area`, at most `range` cells
---at a time, and never leaves it.
---@param options? { range?: integer, rest?: integer, area?: boolean } 4 cells, and about 100 ticks
---between strolls
---@return tf.Part
function walk.roaming(options)
  spelling.check("walk.roaming", options, { "range", "rest", "area" })
  options = options or {}
  local rest, pick = options.rest or 100, options.area and spot_in_area or spot_near_home
  return {
    state = {
      range = options.range or 4, home_x = 0, home_y = 0, area = options.area and {} or nil,
    },
    area = options.area and "area" or nil,
    on = {
      Spawned = function(self, act)
        self.home_x, self.home_y = self.x, self.y
        act:after(1, "Roam")
      end,
      Roam = {
        gather = function(self, world)
          local spot, idle = pick(self, world), not self.walk_goal.field
          return rest // 2 + world:random(rest), idle and world:is_free(spot.x, spot.y) and spot
        end,
        update = function(self, act, ticks, spot)
          if spot then act:send(self.id, "WalkTo", spot) end
          walk.linger(act, ticks)
        end,
      },
    },
  }
end

---A part, beside `legs`, that walks to each cell of its state `route` in turn, and then starts
---again. Draw the route in Tiled, as a polyline or polygon of the kind's class.
---@param options? { rest?: integer } ticks spent at each point, 20 by default
---@return tf.Part
function walk.patrol(options)
  spelling.check("walk.patrol", options, { "rest" })
  local rest = options and options.rest or 20
  local function wait(_, act)
    act:cancel("Patrol")
    act:after(rest, "Patrol")
  end
  return {
    state = { route = {}, route_point = 1 },
    points = "route",
    on = {
      Spawned = wait,
      Arrived = function(self, act, arrived)
        local point = self.route[self.route_point]
        if point and grid.distance(point, arrived) == 0 then
          self.route_point = self.route_point % #self.route + 1
        end
        wait(self, act)
      end,
      -- It comes again and again, so that a guard whose way was barred tries anew.
      Patrol = function(self, act)
        if not self.route[self.route_point] then self.route_point = 1 end
        local point = self.route[self.route_point]
        if point and not self.walk_goal.field then act:send(self.id, "WalkTo", point) end
        wait(self, act)
      end,
    },
  }
end

return walk
