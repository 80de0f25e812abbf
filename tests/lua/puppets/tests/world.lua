local test = require "tickfield.test"
local strings = require "_strings"
local look, place = strings.look, strings.place

test("world tells the tick, the time and the size", function(world)
  local puppet = place(world, 0, 0)
  world:set_time(5000)
  test.equal(look(world, puppet, "tick"), 1)
  test.equal(look(world, puppet, "time"), 5000)
  test.equal({ look(world, puppet, "width"), look(world, puppet, "height") }, { 5, 4 })
end)

test("world draws from 1 to n", function(world)
  local puppet, drawn = place(world, 0, 0), {}
  for _ = 1, 40 do drawn[look(world, puppet, "random", 3)] = true end
  test.equal(drawn, { true, true, true })
end)

test("world finds the objects of its own field", function(world)
  local puppet, close, far = place(world, 0, 0), place(world, 1, 0), place(world, 3, 3)
  local stranger, rock = place(world, 0, 0, "ring"), world:one("rock")
  local item = world:place_in("rock", puppet)
  test.equal(look(world, puppet, "get", far.id), far.id)
  test.equal(look(world, puppet, "get", stranger.id), nil)
  test.equal(look(world, puppet, "at", 0, 0), { puppet.id })
  test.equal(look(world, puppet, "at", 1, 1), {})
  test.equal(look(world, puppet, "near", 4), { close.id, far.id, rock.id })
  test.equal(look(world, puppet, "near", 4, "rock"), { rock.id })
  test.equal(look(world, puppet, "count", 3), 2)
  test.equal(look(world, puppet, "count", 3, "rock"), 0)
  test.equal(look(world, puppet, "contents"), { item.id })
  test.equal(look(world, puppet, "contents", rock.id), { world:one("notes").id })
end)

test("world reads the grid", function(world)
  local puppet = place(world, 1, 0)
  test.equal(look(world, puppet, "is_free", 1, 1), true)
  test.equal(look(world, puppet, "is_free", 4, 3), false)
  test.equal(look(world, puppet, "is_wall", 4, 3), false)
  test.equal(look(world, puppet, "is_wall", -1, 0), true)
  test.equal(look(world, place(world, 0, 0, "ring"), "is_wall", -1, 0), false)
  test.equal(look(world, puppet, "tile", "Ground", 4, 3), 2)
  test.equal({ look(world, puppet, "marker", "well") }, { 4, 0 })
  test.equal(look(world, puppet, "marker", "nowhere"), nil)
  test.equal(look(world, puppet, "sees", 3, 0), false)
  test.equal(look(world, puppet, "sees", 1, 3), true)
  local path = look(world, puppet, "path", 3, 0)
  test.equal({ #path, path[3], path[6] }, { 6, { x = 2, y = 2 }, { x = 3, y = 0 } })
  test.equal(look(world, puppet, "path", 2, 0), nil)
end)

test("world gives ids from anywhere", function(world)
  local puppet, ann = place(world, 0, 0, "ring"), world:join("Ann")
  test.equal(look(world, puppet, "find", "post"), world:field("post").id)
  test.equal(look(world, puppet, "find", "round"), nil)
  test.equal(look(world, puppet, "player", "ann"), ann.id)
  test.equal(look(world, puppet, "player", "Bob"), nil)
end)

test("self and views have the same members", function(world)
  local ann, puppet, yard = world:join("Ann"), place(world, 0, 0), world:field("yard").id
  local function describe(by, object)
    return strings.order(world, by, "Describe", { object = object.id })
  end
  local about_ann = {
    id = ann.id, kind = "player", field = yard, holder = yard, x = 0, y = 3, solid = true,
    name = "Ann", online = true, sprite = "", label = "", count = 0, share = 0.5,
    bag = { "key", quest = { step = 1 } },
    a_name_that_is_too_long_for_lua_to_keep_only_once = false,
  }
  test.equal(describe(ann, ann), about_ann)
  test.equal(describe(puppet, ann), about_ann)
  local held = describe(puppet, world:one("notes"))
  test.equal({ held.holder, held.field, held.x, held.y }, { world:one("rock").id, yard, 4, 3 })
  local field = describe(puppet, world:field("yard"))
  test.equal({ field.kind, field.name, field.field, field.holder }, { "field", "yard", yard })
end)

test("setup builds on its field at once", function(world)
  test.equal(world:one("notes").list, {
    id = world:field("yard").id, size = { 5, 4 }, well = { 4, 0 }, tiles = { 3, 2 },
    free = { false, true }, walls = { true }, drawn = { 1, 7 },
  })
  test.equal(world:one("rock").weight, 5)
end)

test("whole floats will do in the options of a path", function(world)
  local puppet = place(world, 0, 0)
  local options = {
    within = { x = 0.0, y = 0.0, width = 2.0, height = 4.0 },
    avoid = { { x = 0.0, y = 1.0 } }, costs = { { x = 1.0, y = 1.0, cost = 2 } },
  }
  test.equal(#look(world, puppet, "path", 0, 2, options), 4)
  world:expect_error("needs the integers x and y")
  look(world, puppet, "path", 0, 2, { avoid = { { x = 0.5, y = 1 } } })
end)
