local test = require "tickfield.test"
local strings = require "_strings"
local act, order, place = strings.act, strings.order, strings.place

local function spot(world, object)
  return { world:get(object.field).name, object.x, object.y }
end

test("update writes numbers and text", function(world)
  local puppet = place(world, 0, 0)
  order(world, puppet, "Edit", { edit = "numbers" })
  test.equal({ math.type(puppet.count), math.type(puppet.share) }, { "integer", "float" })
  test.equal({ puppet.count, puppet.share, puppet.sprite, puppet.label }, { 3, 2, "@1", "Hello" })
  test.equal(puppet.a_name_that_is_too_long_for_lua_to_keep_only_once, true)
end)

test("update changes tables in state as ordinary ones", function(world)
  local puppet, other = place(world, 0, 0), place(world, 1, 0)
  order(world, puppet, "Edit", { edit = "in_place" })
  test.equal(puppet.bag, { "rope", quest = { step = 2 } })
  order(world, puppet, "Edit", { edit = "after_assigning" })
  test.equal(puppet.bag, { "late", "later" })
  order(world, puppet, "Edit", { edit = "from_mail", bag = { quest = { name = "well" } } })
  test.equal(puppet.bag, { quest = { name = "well", step = 9 } })
  test.equal(other.bag, { "key", quest = { step = 1 } })
end)

test("act moves and teleports", function(world)
  local puppet = place(world, 0, 0)
  act(world, puppet, "move", 1, 2)
  test.equal(spot(world, puppet), { "yard", 1, 2 })
  act(world, puppet, "teleport", "ring", 2, 1)
  test.equal(spot(world, puppet), { "ring", 2, 1 })
  act(world, puppet, "teleport", world:field("yard").id, "well")
  test.equal(spot(world, puppet), { "yard", 4, 0 })
  act(world, puppet, "set_solid", true)
  act(world, puppet, "teleport", "yard", 4, 3)
  test.equal(world:inbox(puppet)[1].reason, "occupied")
  act(world, puppet, "teleport", "yard", 4, 3, { within = 1 })
  test.equal(math.abs(puppet.x - 4) + math.abs(puppet.y - 3), 1)
  act(world, puppet, "teleport", "post")
  test.equal(puppet.holder, world:field("post").id)
end)

test("act makes, hands over and removes things", function(world)
  local puppet, friend = place(world, 0, 0), place(world, 1, 0)
  act(world, puppet, "spawn", "rock", 0, 2, { weight = 2, label = "new" })
  local rock = world:at("yard", 0, 2)[1]
  test.equal({ rock.weight, rock.label }, { 2, "new" })
  act(world, puppet, "spawn_in", "rock", puppet.id, { weight = 3 })
  local item = world:contents(puppet)[1]
  act(world, puppet, "give", item.id, friend.id)
  test.equal({ item.holder, item.weight }, { friend.id, 3 })
  act(world, friend, "drop", item.id, 1, 3)
  test.equal(spot(world, item), { "yard", 1, 3 })
  act(world, friend, "enter", puppet.id)
  test.equal(friend.holder, puppet.id)
  act(world, puppet, "remove", friend.id)
  test.equal(world:all("puppet"), { puppet })
  act(world, puppet, "remove")
  test.equal(world:count("puppet"), 0)
end)

test("act changes the grid and makes fields", function(world)
  local puppet = place(world, 0, 0)
  act(world, puppet, "set_tile", "Ground", 1, 2, 4)
  act(world, puppet, "set_wall", 1, 3, true)
  test.equal({ world:tile("yard", "Ground", 1, 2), world:is_wall("yard", 1, 3) }, { 4, true })
  act(world, puppet, "spawn_field", "round", { list = { "first" } })
  local notice = world:inbox(puppet)[1]
  test.equal({ notice.type, world:get(notice.object).list }, { "FieldSpawned", { "first" } })
  test.equal(world:count("rock", notice.object), 1)
end)

test("act sends mail, and passes it on", function(world)
  local puppet, first, second = place(world, 0, 0), place(world, 1, 0), place(world, 1, 1)
  act(world, puppet, "send", { first.id, second.id }, "Hi", { n = 1.5, list = { "a", false } })
  local letter = { type = "Hi", sender = puppet.id, n = 1.5, list = { "a", false } }
  test.equal({ world:inbox(first), world:inbox(second) }, { { letter }, { letter } })
  order(world, puppet, "Pass", { to = first.id })
  test.equal(world:inbox(first), {
    { type = "Pass", sender = puppet.id, to = first.id },
    { type = "Renamed", sender = puppet.id, to = first.id },
  })
  act(world, puppet, "send", 999, "Hi", { n = 1 })
  world:step()
  test.equal(puppet.seen, { "missing", "Hi", puppet.id, { n = 1 } })
end)

test("act sets and cancels timers", function(world)
  local puppet = place(world, 0, 0)
  act(world, puppet, "after", 3, "Act", { member = "move", arguments = { 0, 1 } })
  world:step(2)
  test.equal(puppet.y, 0)
  world:step()
  test.equal(puppet.y, 1)
  act(world, puppet, "after", 3, "Act", { member = "move", arguments = { 0, 1 } })
  act(world, puppet, "cancel", "Act")
  world:step(5)
  test.equal(puppet.y, 1)
end)

test("act speaks and plays", function(world)
  local ann, bob, puppet = world:join("Ann"), world:join("Bob"), place(world, 0, 0)
  act(world, puppet, "say", "To all")
  act(world, puppet, "say", "To Ann", ann.id)
  act(world, puppet, "say", "To Bob", { bob.id })
  act(world, puppet, "say", "To nobody", {})
  test.equal(world:heard(ann), { "To all", "To Ann" })
  test.equal(world:heard(bob), { "To all", "To Bob" })
  act(world, puppet, "play", "hush")
  test.equal(world:sounds(), { "hush" })
end)

test("act shows panels", function(world)
  local ann, bob, puppet = world:join("Ann"), world:join("Bob"), place(world, 0, 0)
  act(world, ann, "show", { id = "score", text = 12 })
  test.equal({ world:panel(ann, "score").style, world:panel(ann, "score").text }, { "hud", "12" })
  act(world, ann, "show", { id = "score" })
  test.equal(world:panels(ann), {})
  act(world, puppet, "show", {
    id = "ask", to = { ann.id, bob.id }, title = "Well", text = "Drink?", choices = { "Yes", "No" },
  })
  test.equal(world:panel(bob, "ask"), {
    id = "ask", style = "dialogue", title = "Well", text = "Drink?", choices = { "Yes", "No" },
    entry = false, owner = puppet.id,
  })
  act(world, puppet, "show", { id = "ask", to = ann.id, entry = true, style = "list" })
  test.equal({ world:panel(ann, "ask").style, world:panel(ann, "ask").entry }, { "list", true })
  act(world, ann, "show", { id = "bag", grid = 4.0, choices = { "Key" } })
  test.equal(world:panel(ann, "bag").style, "list")
end)
