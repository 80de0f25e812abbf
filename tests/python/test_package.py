"""The Python package, as the build lays it out."""

import copy
import csv
import io
import json
import os
import pickle
import shutil
import signal
import sys
import threading
import unittest
import warnings
from pathlib import Path

import numpy as np
import pandas
import tickfield
from gymnasium.utils.env_checker import check_env
from harness import BUILD, Case, Server, wait_for
from pettingzoo.test import parallel_api_test, parallel_seed_test
from PIL import Image
from tickfield.connection import Connection

SMALL = {"size": 18, "reds": 9, "blues": 9}
ALONE = SMALL | {"reds": 1, "random": "blue", "ticks": 30}

# A forager on a torus, with a coin across each of two edges, and a wall.
YARD = """local tf = require "tickfield"
require "tickfield.grid"
tf.game {
  settings = { foragers = 1 },
  player = { kind = "forager", at = { 0, 0 } },
  fields = { yard = { width = 5, height = 4, wrap = true, setup = function(field)
    field:wall(1, 0)
    field:place("coin", 4, 0, { worth = 3 })
    field:place("coin", 4, 0, { worth = 4 })
    field:place("coin", 0, 3)
    for i = 1, tf.settings.foragers do field:place("forager", i - 1, i - 1) end
  end } },
  episode = { ticks = 50, at_least = { steps = 3 } },
  measures = { steps = { sum = "steps", of = "forager" } },
  agents = { forager = { actions = { "left", "down" }, window = 3, reward = "steps",
    channels = { "wall", { kind = "coin", state = "worth", scale = 0.5 } }, state = { "steps" },
    removal_reward = -7 } },
}
tf.kind("coin", { state = { worth = 1 }, public = { "worth" } })
tf.kind("forager", {
  solid = true, private = { "steps" },
  state = { steps = 0, tired = false, note = "", bag = {}, weight = 1.5, time = 0 },
  gather = function(self, world, inbox) return inbox, world.time end,
  update = function(self, act, inbox, time)
    self.time = time
    for _, m in ipairs(inbox) do
      if m.type == "Input" and m.down then
        self.steps = self.steps + 1
        if m.action == "left" then act:move(-1, 0) else act:move(0, 1) end
      elseif m.type == "Note" then
        self.note, self.bag, self.tired = m.text, m.bag, true
        print("noted")
      elseif m.type == "Vanish" then act:remove()
      elseif m.type == "Break" then error("as asked") end
    end
  end,
})
"""

# Each tick takes many seconds, or all the memory that there is.
GLUTTON = """local tf = require "tickfield"
local wants = tf.settings.wants
tf.game { fields = { yard = { width = 1, height = 1, setup = function(field)
  for _ = 1, wants == "memory" and 1 or 100000 do field:place("glutton", 0, 0) end
end } } }
tf.kind("glutton", { every = 1, update = function(_, act)
  for _ = 1, wants == "memory" and 100 or 0 do act:spawn("glutton", 0, 0) end
  for _ = 1, wants == "time" and 1000000 or 0 do wants:len() end
end })
"""


class GameCase(Case):
    def game(self, text=YARD):
        (self.folder / "game").mkdir(exist_ok=True)
        (self.folder / "game/game.lua").write_text(text)
        return self.folder / "game"


class Worlds(GameCase):
    def test_it_is_the_world_of_the_command_line(self):
        for game, settings in {"schelling": {"size": 12, "density": 0.7}, "pasture": {}}.items():
            words = [f"--set={name}={value}" for name, value in settings.items()]
            ran = json.loads(self.tickfield("run", game, "--seed=4", "--ticks=3", "--json", *words))
            world = tickfield.World(game, 4, settings)
            world.step(3)
            self.assertEqual((world.tick, world.hash), (3, ran["hash"]))
            self.assertEqual(world.population, ran["population"])
            self.assertEqual(world.measures, ran.get("measures", {}))

    def test_mail_and_columns(self):
        world = tickfield.World(self.game(), settings={"foragers": 2})
        second = world.objects("forager")["id"][1]
        world.send(second, "Note", {"text": "café", "bag": np.array([1, 2])})
        with self.assertLogs("tickfield") as logs:
            world.step()
        self.assertIn("noted", logs.output[0])
        frame = pandas.DataFrame(world.objects("forager"))
        self.assertEqual(
            frame.iloc[1][["x", "note", "bag", "tired", "weight"]].tolist(),
            [1, "café", [1, 2], True, 1.5],
        )
        self.assertEqual(
            [frame[name].dtype.kind for name in ("steps", "tired", "weight")], [*"ibf"]
        )
        self.assertEqual(frame["tired"].tolist(), [False, True])

    def test_a_column_of_floats_may_begin_as_infinity(self):
        world = tickfield.World(self.game(YARD.replace("weight = 1.5", "weight = math.huge")))
        self.assertEqual(world.objects("forager")["weight"].tolist(), [np.inf])

    def test_copies_have_the_same_future_and_need_no_files(self):
        shutil.copytree(BUILD / "share/tickfield/games/battle", self.folder / "battle")
        world = tickfield.World(self.folder / "battle", 2, SMALL | {"random": "both", "kinds": "c"})
        world.step(5)
        shutil.rmtree(self.folder / "battle")
        copies = [world.clone(), pickle.loads(pickle.dumps(world)), copy.deepcopy(world)]
        world.step(20)
        expected = world.hash
        del world
        for each in copies:
            self.assertEqual(each.tick, 5)
            each.step(20)
            self.assertEqual(each.hash, expected)

    def test_a_picture_shows_the_objects(self):
        world = tickfield.World("schelling", settings={"size": 10})
        pixels = np.asarray(Image.open(io.BytesIO(world._repr_png_())))
        np.testing.assert_array_equal(pixels, world.pixels())
        residents, cell = world.objects("resident"), len(pixels) // 10
        middles = pixels[residents["y"] * cell + cell // 2, residents["x"] * cell + cell // 2]
        np.testing.assert_array_equal(middles[:, 0], np.where(residents["group"] == 1, 0xF2, 0x4F))

    def test_a_sweep_gives_the_rows_of_the_command(self):
        self.tickfield("sweep", "schelling", "--set=size=8,10", "--seeds=2")
        written = csv.DictReader((self.folder / "sweep.csv").read_text().splitlines())
        rows = tickfield.sweep("schelling", {"size": [8, 10]}, seeds=2)
        for ours, theirs in zip(rows, written, strict=True):
            self.assertEqual((list(ours), ours["hash"]), (list(theirs), theirs["hash"]))

    def test_mistakes_are_exceptions(self):
        world = tickfield.World(self.game())
        for mistake, message in [
            (lambda: tickfield.World("nowhere"), "one of: battle"),
            (lambda: tickfield.World("battle", settings={"sise": 3}), "unknown setting 'sise'"),
            (lambda: tickfield.World("battle", seed=-1), "seed"),
            (lambda: tickfield.World("battle", {"reds": 3}), "seed: .* not {'reds'"),
            (lambda: world.step(-1), "ticks"),
            (lambda: world.step(1.5), "ticks"),
            (lambda: world.objects("coins"), "'coin'"),
            (lambda: world.send(99, "Note"), "no object 99"),
            (lambda: world.send(1, "Note", {"bag": {1, 2}}), "body: .* a set"),
            (lambda: world.send(1, "Note", {"weight": np.nan}), "body: "),
            (lambda: tickfield.sweep(self.game(), ticks=-1), "ticks"),
            (lambda: world.picture("moon"), "unknown field 'moon'"),
            (lambda: tickfield.parallel_env("schelling", {"size": 4}), "no agents"),
            (lambda: tickfield.gym_env("battle"), "162 agents"),
            (lambda: tickfield.vector_env(self.game(), 1).step([[3]]), "from 0 to 2"),
            (lambda: tickfield.vector_env(self.game(), 2).step([[1]]), "shape"),
        ]:
            self.assertRaisesRegex(tickfield.Error, message, mistake)

    def test_the_world_goes_on_after_a_script_error(self):
        world = tickfield.World(self.game())
        world.send(world.agents()[0][1], "Break")
        self.assertRaisesRegex(tickfield.ScriptError, r"game.lua:\d+: as asked", world.step, 5)
        world.step(2)
        self.assertEqual(world.tick, 3)

    def test_a_lack_of_memory_is_an_exception(self):
        script = """if True:
            import resource, sys, tickfield
            world = tickfield.World(sys.argv[1], settings={"wants": "memory"})
            used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (used + (48 << 20), -1))
            try:
                world.step(9)
            except MemoryError as error:
                del world
                print(error, tickfield.World("schelling", settings={"size": 4}).tick)"""
        result = self.attempt(sys.executable, "-c", script, self.game(GLUTTON))
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertRegex(result.stdout, "ran out of memory.* 0\n")

    def interrupted(self, world, presses):
        """The thread can press only because the world has released the GIL."""
        over = threading.Event()

        def press():
            for _ in range(presses):
                start = os.times().user
                wait_for("the world to run", lambda: over.is_set() or os.times().user > start + 0.1)  # noqa: B023
                if not over.is_set():
                    os.kill(os.getpid(), signal.SIGINT)

        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        thread = threading.Thread(target=press)
        thread.start()
        try:
            self.assertRaises(KeyboardInterrupt, world.step, 10**15)
        finally:
            over.set()
            thread.join()
            signal.signal(signal.SIGINT, before)

    def test_ctrl_c_leaves_a_whole_world(self):
        world = tickfield.World("battle", settings=SMALL)
        self.interrupted(world, 1)
        tick = world.tick
        world.step(2)
        self.assertEqual(world.tick, tick + 2)

    def test_a_second_ctrl_c_abandons_a_long_tick(self):
        world = tickfield.World(self.game(GLUTTON), settings={"wants": "time"})
        self.interrupted(world, 2)
        self.assertRaisesRegex(tickfield.Error, "lost", world.step)
        world.reset(1)
        self.assertEqual(world.tick, 0)


class Environments(GameCase):
    def setUp(self):
        super().setUp()
        self.enterContext(warnings.catch_warnings())
        warnings.filterwarnings("ignore", ".*(infinity|not having a spec)")

    def test_pettingzoos_own_tests(self):
        for game, settings in [("battle", SMALL | {"ticks": 80}), (self.game(), {"foragers": 2})]:
            parallel_api_test(tickfield.parallel_env(game, settings), num_cycles=100)
            parallel_seed_test(lambda: tickfield.parallel_env(game, settings))  # noqa: B023

    def test_gymnasiums_own_check(self):
        check_env(tickfield.gym_env("battle", ALONE, render_mode="rgb_array"))
        check_env(tickfield.gym_env(self.game()))

    def test_observations_rewards_and_the_end(self):
        env = tickfield.gym_env(self.game())
        seen, _ = env.reset(seed=1)
        self.assertEqual(seen["cells"][..., 0].tolist(), [[0, 0, 0], [0, 0, 1], [0, 0, 0]])
        self.assertEqual(seen["cells"][..., 1].tolist(), [[0, 0.5, 0], [3.5, 0, 0], [0, 0, 0]])
        steps = [env.step(action) for action in (1, 0, 2, 2)]
        self.assertEqual(steps[0][0]["cells"][1, 1, 1], 3.5)
        self.assertEqual([step[0]["state"].item() for step in steps], [1, 1, 2, 3])
        self.assertEqual([step[1] for step in steps], [1, 0, 1, 1])
        self.assertEqual([step[2:4] for step in steps], 3 * [(False, False)] + [(True, False)])

    def test_a_crowd_observes_what_is_around_each(self):
        env = tickfield.parallel_env("battle", {"reds": 30, "size": 45})
        seen, _ = env.reset(seed=1)
        chance = np.random.default_rng(1)
        for victim in 5 * [env.world.agents()[0][1], env.world.agents()[9][1]]:
            env.world.send(victim, "Hit")
        for _ in range(60):
            seen = env.step({name: chance.integers(21) for name in env.agents})[0]
        plane = np.zeros((45 + 12, 45 + 12, 5), np.float32)
        plane[..., 0] = np.pad(np.zeros((43, 43)), 7, constant_values=1)
        places = {}
        for channel, kind in [(1, "blue"), (3, "red")]:
            army = env.world.objects(kind)
            plane[army["y"] + 6, army["x"] + 6, channel] = 1
            plane[army["y"] + 6, army["x"] + 6, channel + 1] = army["hp"] / 10
            places |= zip(army["id"], zip(army["x"], army["y"], strict=True), strict=True)
        self.assertNotIn("blue_0", seen)
        for name, (kind, id) in zip(env.possible_agents, env.world.agents(), strict=True):
            if id in places:
                (x, y), order = places[id], range(5) if kind == "blue" else [0, 3, 4, 1, 2]
                expected = plane[y : y + 13, x : x + 13, list(order)]
                np.testing.assert_allclose(seen[name], expected, rtol=1e-6)

    def test_a_removed_agent_leaves_and_time_runs_out(self):
        env = pickle.loads(pickle.dumps(tickfield.parallel_env(self.game(), {"foragers": 2})))
        env.reset()
        env.world.send(env.world.agents()[0][1], "Vanish")
        _, rewards, terminated, _, _ = env.step({})
        self.assertEqual(rewards, {"forager_0": -7, "forager_1": 0})
        self.assertEqual((terminated["forager_0"], env.agents), (True, ["forager_1"]))
        while env.agents:
            truncated = env.step({})[3]
        self.assertEqual((truncated, env.world.tick), ({"forager_1": True}, 50))

    def test_a_copy_of_an_environment_that_has_lost_an_agent_can_be_reset(self):
        env = tickfield.parallel_env(self.game(), {"foragers": 2})
        env.reset()
        env.world.send(env.world.agents()[0][1], "Vanish")
        env.step({})
        twin = copy.deepcopy(env)
        np.testing.assert_equal(twin.reset(seed=2), env.reset(seed=2))
        np.testing.assert_equal(twin.step({"forager_0": 1}), env.step({"forager_0": 1}))

    def test_a_vector_is_its_worlds_on_any_number_of_threads(self):
        actions = np.random.default_rng(1).integers(21, size=(40, 3, 1))
        for threads in (1, 2):
            envs = tickfield.vector_env("battle", 3, ALONE, threads)
            singles = [tickfield.gym_env("battle", ALONE) for _ in range(3)]
            envs.reset(seed=10)
            for i, env in enumerate(singles):
                env.reset(seed=10 + i)
            for tick, chosen in enumerate(actions):
                seen, rewards, *_ = envs.step(chosen)
                for i, env in enumerate(singles):
                    expected = (env.reset(seed=13 + i)[0], 0) if tick == 30 else env.step(chosen[i])
                    np.testing.assert_array_equal(seen[i, 0], expected[0])
                    self.assertEqual(rewards[i, 0], expected[1])
            envs.close()

    def test_an_episode_replays_and_why_explains_it(self):
        env = tickfield.gym_env(self.game(), record=True)
        env.reset(seed=3)
        forager = env.world.agents()[0][1]
        env.world.send(forager, "Note", {"text": "hello", "bag": []})
        with self.assertLogs("tickfield"):
            for action in [0] * 25 + [1, 2]:
                env.step(action)
        env.world.save(self.folder / "episode")
        self.tickfield("replay", "episode", "--verify")
        dump = json.loads(self.tickfield("replay", "episode", "--dump"))
        self.assertEqual((dump["tick"], dump["hash"]), (27, env.world.hash))
        self.assertIn("left", self.tickfield("why", "episode", str(forager)))
        self.assertRaisesRegex(tickfield.Error, "exists", env.world.save, self.folder / "episode")

        tickfield.World("battle", settings=SMALL).save(self.folder / "present")
        self.tickfield("replay", "present", "--verify")


class Regions(GameCase):
    BORDERS = Path(__file__).parent.parent / "regions/game"

    # Each action takes a pilgrim to the other land.
    PILGRIMS = """local tf = require "tickfield"
local function land(region, wall)
  return { width = 3, height = 3, region = region, setup = function(field)
    field:wall(wall, 0)
    field:place("pilgrim", 1, 1)
  end }
end
tf.game { fields = { a = land("north", 0), b = land("south", 2) }, episode = { ticks = 9 },
  agents = { pilgrim = { actions = { "up" }, window = 3, channels = { "wall" }, reward = "n" } } }
tf.kind("pilgrim", { state = { n = 0 },
  gather = function(self, world, inbox)
    return inbox[#inbox].type == "Input" and (self.field == world:find "a" and "b" or "a") or nil
  end,
  update = function(self, act, to) self.n = self.n + 1 act:teleport(to, 1, 1) end })
"""

    def test_it_is_the_world_of_the_command_line(self):
        ran = json.loads(self.tickfield("run", self.BORDERS, "--ticks=60", "--dump"))
        world = tickfield.World(self.BORDERS)
        world.step(60)
        self.assertEqual((world.hash, world.population), (ran["hash"], ran["population"]))
        coins = world.objects("coin")
        self.assertEqual(
            list(zip(coins["id"], coins["holder"], strict=True)),
            [(each["id"], each["holder"]) for each in ran["objects"] if each["kind"] == "coin"],
        )
        self.assertEqual(world.measures["trips"], world.objects("courier")["trips"].sum())

    def test_copies_have_the_same_future_and_mail_finds_its_region(self):
        world = tickfield.World(self.BORDERS)
        world.step(30)
        copies = [world, world.clone(), pickle.loads(pickle.dumps(world))]
        for each in copies:
            each.send(each.objects("post")["id"][0], "Letter", {"from": "me", "number": 9})
            each.step(50)
            self.assertEqual(each.objects("post")["faults"].tolist(), [1])
        self.assertEqual(len({each.hash for each in copies}), 1)

    def test_fields_name_the_ids_in_a_column(self):
        world = tickfield.World(
            self.game("""local tf = require "tickfield"
            local function one_rock(x) return function(f) f:place("rock", x, 0) end end
            tf.game { fields = {
              far = { width = 3, height = 1, setup = one_rock(1), region = "north" },
              mould = { width = 3, height = 1, template = true },
              near = { width = 3, height = 1, setup = one_rock(2) } } }
            tf.kind("rock", {})""")
        )
        rocks = world.objects("rock")
        holder_at = dict(zip(rocks["x"], rocks["field"], strict=True))
        self.assertEqual(world.fields, {"far": holder_at[1], "near": holder_at[2]})

    def test_a_damaged_pickle_is_refused(self):
        state = tickfield.World(self.BORDERS).__getstate__()
        whole = state["snapshot"]
        for damaged in (whole[:9], whole[:12], whole[:-1], whole + b"x", whole + whole[9:]):
            with self.assertRaisesRegex(tickfield.Error, "damaged"):
                object.__new__(tickfield.World).__setstate__(state | {"snapshot": damaged})

    def test_agents_cross_and_observe_where_they_are(self):
        env = tickfield.parallel_env(self.game(self.PILGRIMS))
        before, _ = env.reset(seed=1)
        after, rewards, terminated, _, _ = env.step({"pilgrim_0": 1, "pilgrim_1": 0})
        self.assertEqual(rewards, {"pilgrim_0": 1, "pilgrim_1": 0})
        self.assertFalse(any(terminated.values()))
        self.assertNotEqual(before["pilgrim_0"].tolist(), before["pilgrim_1"].tolist())
        self.assertEqual(after["pilgrim_0"].tolist(), before["pilgrim_1"].tolist())
        parallel_api_test(env, 30)

    def test_a_picture_of_a_far_field_is_that_of_a_near_one(self):
        path = self.game(self.PILGRIMS)
        world = tickfield.World(path)
        before = world.pixels("b")
        self.assertFalse(np.array_equal(before, world.pixels("a")))
        (path / "game.lua").write_text(self.PILGRIMS.replace("region = region,", ""))
        np.testing.assert_array_equal(tickfield.World(path).pixels("b"), before)

    def test_a_save_is_refused_by_name(self):
        with self.assertRaisesRegex(tickfield.Error, "game with regions"):
            tickfield.World(self.BORDERS).save(self.folder / "episode")
        with self.assertRaisesRegex(tickfield.Error, "game with regions"):
            tickfield.World(self.BORDERS, record=True)
        self.assertFalse((self.folder / "episode").exists())


class Served(GameCase):
    def test_a_player_observes_what_an_agent_would(self):
        game = self.game()
        server = Server(self, game, "--set=foragers=0")
        env = tickfield.gym_env(game)
        with tickfield.join(server.invite, game, "policy") as player:
            pairs = [(player.observe(), env.reset(seed=1)[0])]
            pairs += [(player.step(action), env.step(action)[0]) for action in (1, 0, 2, 1)]
            self.assertTrue(server.admin("inspect", str(player.id))["online"])
        for played, trained in pairs:
            np.testing.assert_equal(played, trained)

    def test_a_connection_that_only_listens_pings_between_the_servers_pulses(self):
        connection = Connection(Server(self, self.game(), "--spectators").invite)
        self.addCleanup(connection.close)
        connection.send(hello={"version": 1, "session": 1, "spectate": True})
        wait_for("a pong", lambda: connection.receive().pong)

    def test_state_that_players_are_not_sent_is_named(self):
        game = self.game(YARD.replace('public = { "worth" }', "z = 0"))
        server = Server(self, game, "--set=foragers=0")
        with tickfield.join(server.invite, game, "policy") as player:
            self.assertRaisesRegex(tickfield.Error, "'worth'", player.observe)
        forged = server.invite.partition("#")[0] + "#" + "0" * 64
        self.assertRaisesRegex(tickfield.Error, "certificate", tickfield.join, forged, game, "x")


if __name__ == "__main__":
    unittest.main()
