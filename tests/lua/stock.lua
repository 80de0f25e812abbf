-- Calls the rewritten builtins with seeded arguments, and returns a line for each result. Stock Lua
-- and the sandbox must give the same lines.
local seed, lines = 1, {}

local function draw(n)
  seed = (seed * 1103515245 + 12345) % (1 << 31)
  return (seed >> 8) % n + 1
end

local function pick(list) return list[draw(#list)] end

local function join(pieces, most)
  local text = ""
  for _ = 2, draw(most + 1) do text = text .. pick(pieces) end
  return text
end

local function show(...)
  local text = ""
  for i = 1, select("#", ...) do text = text .. " " .. ("%q"):format((select(i, ...))) end
  return text
end

local function record(name, call, ...)
  local results = table.pack(pcall(call, ...))
  local outcome = results[1] and show(table.unpack(results, 2, results.n)) or " fails"
  lines[#lines + 1] = name .. show(...) .. " ->" .. outcome
end

local letters = { "a", "a", "b", "B", "1", " ", "(", ")", "-", "]", "^", "%", "\0", "\xe9" }
local parts = {
  "a", "b", ".", "%a", "%d", "%S", "%W", "%u", "%p", "%%", "%-", "[ab]", "[^a]", "[a-b1]", "[%a-]",
  "[]]", "[^]a]", "*", "*", "+", "-", "?", "(", ")", "(a)", "(.-)", "(%w*)", "()", "%1", "%2", "^",
  "$", "%b()", "%baa", "%f[%w]", "%f[^a]", "[", "%", "\0", "%f", "%b", "%z", "%Z", "[%z1]",
}
local templates = { "x", "%0", "%1", "%2", "%%", "%" }

local function all_matches(...)
  local text = ""
  for first, second in string.gmatch(...) do text = text .. show(first, second) end
  return text
end

local function by_function(text, pattern)
  return text:gsub(pattern, function(first, second) return second or first == "a" and 5 end)
end

local function by_table(text, pattern)
  return text:gsub(pattern, { a = "A", b = false, B = {}, [1] = "one" })
end

for _ = 1, 3000 do
  local text, pattern, from = join(letters, 8), join(parts, 4), draw(14) - 5
  record("find", string.find, text, pattern, from, draw(8) == 1)
  record("match", string.match, text, pattern)
  record("gmatch", all_matches, text, pattern, from)
  record("gsub", string.gsub, text, pattern, join(templates, 2), pick { 0, 1, 99, 99 })
  record("gsub by function", by_function, text, pattern)
  record("gsub by table", by_table, text, pattern)
end

local function on_list(name)
  return function(size, ...)
    local list = {}
    for i = 1, size do list[i] = i * 7 % 11 end
    local results = table.pack(table[name](list, ...))
    if name == "move" then results[1] = results[1] == list end
    return show(table.unpack(results, 1, results.n)) .. " /" .. show(table.unpack(list, -2, 12))
  end
end

for size = 0, 9 do
  record("sort", on_list("sort"), size)
  record("insert", on_list("insert"), size, "x")
  record("remove", on_list("remove"), size)
  for i = -1, 4 do
    record("insert", on_list("insert"), size, i, "x")
    record("remove", on_list("remove"), size, i)
    record("concat", on_list("concat"), size, ",", i)
    record("concat", on_list("concat"), size, "", 2, i)
    record("unpack", on_list("unpack"), size, i)
    record("move", on_list("move"), size, 1, i, 2)
    record("rep", string.rep, ("ab"):sub(1, size), i, "-")
  end
end

for _, format in ipairs { "%5s|%-5s", "%d%%%s", "%q %.2f", "%x", "%", "%y", "%s %s %s", "%c%g" } do
  record("format", string.format, format, 65, 2.5)
  record("format", string.format, format, true, nil)
end

return table.concat(lines, "\n")
