local test = require "tickfield.test"

local function cell(object) return { object.x, object.y } end

test("a held key steps at once, then at the pace, until it is let go", function(world)
  local ann = world:join("Ann")
  world:press(ann, "down")
  local rows = {}
  for tick = 1, 7 do
    world:step()
    rows[tick] = ann.y
  end
  test.equal(rows, { 3, 3, 3, 4, 4, 4, 5 })
  world:release(ann, "down")
  world:step(10)
  test.equal(ann.y, 5)
end)

test("tapping is no faster than holding, and a tap in mid-step is not lost", function(world)
  local ann = world:join("Ann")
  for _ = 1, 6 do
    world:tap(ann, "down")
    world:step()
  end
  test.equal(ann.y, 4)
  world:step(10)
  test.equal(ann.y, 5)
end)

test("the later of two keys leads, and the earlier takes over again", function(world)
  local ann = world:join("Ann")
  world:press(ann, "down")
  world:press(ann, "right")
  world:step()
  world:release(ann, "right")
  world:step(3)
  test.equal(cell(ann), { 3, 3 })
end)

test("walking into a wall only turns", function(world)
  local ann = world:join("Ann")
  world:put(ann, "yard", 4, 2)
  world:tap(ann, "right")
  world:step()
  test.equal({ ann.x, ann.facing }, { 4, "right" })
end)

test("a click finds the way round a wall, and a key calls it off", function(world)
  local ann = world:join("Ann")
  world:click(ann, 6, 2)
  world:step(14 * 3)
  test.equal(cell(ann), { 6, 2 })
  world:click(ann, 11, 2)
  world:step()
  world:tap(ann, "up")
  world:step(30)
  test.equal(cell(ann), { 7, 1 })
end)

test("a click on a wall ends beside it, and one off the field does nothing", function(world)
  local ann = world:join("Ann")
  world:click(ann, 5, 2)
  world:step(30)
  test.equal({ ann.x, ann.y, ann.facing }, { 4, 2, "right" })
  world:send(ann, "WalkTo", { x = 40, y = 40 })
  world:step(30)
  test.equal(cell(ann), { 4, 2 })
end)

test("the short way may cross an edge that wraps", function(world)
  local ann = world:join("Ann")
  world:put(ann, "ring", 1, 1)
  world:click(ann, 7, 1)
  world:step(3 * 3)
  test.equal(cell(ann), { 7, 1 })
end)

test("one who stands beside the goal, across an edge that wraps, has arrived", function(world)
  local ann, post = world:join("Ann"), world:place("post", "ring", 8, 1)
  world:put(ann, "ring", 1, 1)
  world:click(ann, post)
  world:step(10)
  test.equal({ ann.x, ann.facing, post.uses }, { 0, "left", 1 })
end)

test("a player who quit in mid-step can walk on coming back", function(world)
  local ann = world:join("Ann")
  world:press(ann, "down")
  world:step()
  world:quit(ann)
  world:step(10)
  world:join("Ann")
  world:step(10)
  world:tap(ann, "right")
  world:step()
  test.equal(cell(ann), { 3, 3 })
end)

test("a roamer visits all the cells in its range, and no others", function(world)
  local dog, seen, count = world:place("dog", "yard", 9, 3), {}, 0
  for _ = 1, 600 do
    world:step()
    local key = dog.x .. "," .. dog.y
    if not seen[key] then seen[key], count = true, count + 1 end
  end
  test.equal(count, 9)
end)

test("a door takes each who walks in, but not one who lands on it", function(world)
  local ann, bob = world:join("Ann"), world:join("Bob")
  world:place("door", "yard", 9, 3, { to = "room", at = "mat" })
  world:place("door", "room", 2, 2, { to = "nowhere" })
  for _, player in ipairs { ann, bob } do
    world:put(player, "yard", 8, 3)
    world:tap(player, "right")
    world:step(10)
    test.equal(player.field, world:field("room"))
  end
  test.equal(cell(ann), { 2, 2 })
end)
