-- Bags. Any object is one: an item is an object that it holds, so the engine sees to it that none
-- is duplicated or lost. Items of one kind are alike.
local spelling = require "tickfield.spelling"

local bag = {}

---In Gather: the ids of a holder's items of one kind. With `count`, exactly so many, or else nil.
---The kind may be any text, such as a player has typed: of one that does not exist there are none.
---@param world tf.World
---@param holder integer
---@param kind string
---@param count? integer
---@return integer[]?
function bag.find(world, holder, kind, count)
  local ids = {}
  for _, item in ipairs(world:contents(holder)) do
    if item.kind == kind and #ids ~= count then ids[#ids + 1] = item.id end
  end
  if #ids == (count or #ids) then return ids end
end

---In Gather: how many items of each kind a holder has.
---@param world tf.World
---@param holder integer
---@return table<string, integer>
function bag.counts(world, holder)
  local counts = {}
  for _, item in ipairs(world:contents(holder)) do
    counts[item.kind] = (counts[item.kind] or 0) + 1
  end
  return counts
end

---In Update: makes new items in a holder.
---@param act tf.Act
---@param holder integer
---@param kind string
---@param count? integer one by default
function bag.add(act, holder, kind, count)
  for _ = 1, count or 1 do act:spawn_in(kind, holder) end
end

---In Update: uses up items of one's own.
---@param act tf.Act
---@param ids integer[]
function bag.spend(act, ids)
  if type(ids) ~= "table" then error("bag.spend takes a list of ids, as bag.find gives") end
  for _, id in ipairs(ids) do act:remove(id) end
end

---In Update: hands over items of one's own, all or none.
---@param act tf.Act
---@param ids integer[]
---@param holder integer
function bag.give(act, ids, holder)
  if type(ids) ~= "table" then error("bag.give takes a list of ids, as bag.find gives") end
  for _, id in ipairs(ids) do act:give(id, holder) end
end

---A part for an item that lies about until a player takes it. Of several who try at once, the first
---in its inbox does, which is a fair draw.
---@param options? { by?: "Entered"|"Used" } by stepping on it, the default, or by using it
---@return tf.Part
function bag.item(options)
  spelling.check("bag.item", options, { "by" })
  local by = options and options.by or "Entered"
  if by ~= "Entered" and by ~= "Used" then
    print(("warning: bag.item is taken by Entered or Used, not by '%s'"):format(by))
  end
  return {
    senses = by == "Entered",
    gather = function(self, world, inbox)
      if self.holder ~= self.field then return nil end
      for _, message in ipairs(inbox) do
        local taker = message.type == by and world:get(message.object or message.sender)
        if taker and taker.name then return taker.id end
      end
    end,
    update = function(_, act, taker) act:enter(taker) end,
  }
end

return bag
