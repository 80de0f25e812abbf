#!/usr/bin/python3
"""A reload happens in all regions or none, and is how a world is split and rearranged."""

import json
import os
import random
import shutil
import time
import unittest

from cluster import BORDERS, REGIONS, Cluster, objects
from harness import SHIRES, SOURCE, Case, Counter, Server, wait_for

KILLS = int(os.environ.get("TICKFIELD_KILLS", "4"))
COURIER = "state = { stop = 1, trips = 0, friend = 0"


def without_regions(dump):
    fields = [{key: field[key] for key in field if key != "region"} for field in dump["fields"]]
    return fields, dump["objects"], dump["population"]


def homes(dump):
    return {field["name"]: field["region"] for field in dump["fields"]}


class WholeReload(Case):
    def assert_settled(self, world, title):
        wait_for(f"{title} everywhere", lambda: world.titles() == {title})
        world.admin("resume")
        world.assert_runs()
        dump = world.admin("dump")
        self.assertEqual((dump["population"]["coin"], dump["population"]["courier"]), (12, 6))
        self.assertEqual(objects(dump, "post")[0]["state"]["faults"], 0)
        self.assertEqual(list(world.data.glob("regions/*/reload.db")), [])
        world.verify()

    def test_one_refusal_stops_it_everywhere(self):
        world = Cluster(self, BORDERS).run()
        self.assertFalse(world.admin("reload")["changed"])
        self.assertIn("all regions or none", world.refusal("--region", "north", "reload"))

        world.edit("Borders", "Second", ("default", "north"))
        self.assertRegex(world.refusal("reload"), "region south: .*game.lua is not as in the def")
        self.assertIn("region south", world.admin("status")["reload_error"])
        world.edit("Borders", "Second", ("south",))
        world.edit("faults = 0 }", 'faults = "" }')  # only the south has a post
        self.assertRegex(world.refusal("reload"), "region south: .*faults")
        self.assert_settled(world, "Borders")

        world.edit('faults = "" }', "faults = 0 }")
        self.assertTrue(world.admin("reload")["changed"])
        self.assertEqual(world.titles(), {"Second"})
        self.assertEqual(world.admin("status")["reload_error"], "")
        self.assert_settled(world, "Second")

    def test_dropped_state_is_restored_wherever_its_objects_have_gone(self):
        world = Cluster(self, BORDERS)
        world.edit(COURIER, COURIER + ", badge = 0")
        world.edit("{ stop = number }", "{ stop = number, badge = 10 * number + i }")
        world.run()

        def couriers(key):
            found = objects(world.admin("dump"), "courier")
            return [each["state"].get(key, each.get(key)) for each in found]

        world.admin("pause")
        badges, fields = couriers("badge"), couriers("field")
        world.edit(", badge = 0", "")
        result = world.admin("reload")
        self.assertEqual(
            [(each["state"], each["objects"]) for each in result["dropped"]], [("badge", 6)]
        )
        self.assertIn("dropped from 6 objects", result["warning"])
        self.assertEqual(world.admin("status")["dropped"], result["dropped"])
        wait_for("a crossing", lambda: world.admin("step", 7) or couriers("field") != fields)
        self.assertIn("declare it", world.refusal("restore", "courier", "badge"))
        world.edit(COURIER, COURIER + ", badge = 0")
        self.assertIn(
            f"--data '{world.data}' restore courier badge", world.admin("reload")["warning"]
        )
        self.assertEqual(world.admin("restore", "courier", "badge"), {"objects": 6})
        self.assertEqual(couriers("badge"), badges)
        self.assertEqual(world.admin("status")["dropped"], [])
        self.assertIn("no dropped state", world.refusal("restore", "courier", "badge"))
        self.assert_settled(world, "Borders")

    def reload_until_stalled(self, stalled):
        """A paused world writes nothing before a region promises."""
        world = Cluster(self, BORDERS).run()
        self.addCleanup(world.stall(stalled).unlink, missing_ok=True)
        world.admin("pause")
        world.admin("dump")
        world.edit("Borders", "Second")
        world.stall(stalled).touch()
        reload = world.begin("reload")
        wait_for("a promise", (world.folder("north") / "reload.db").exists)
        return world, reload

    def test_a_new_region_is_listed_without_waiting_for_the_disk(self):
        world = Cluster(self, BORDERS).run()
        self.addCleanup(world.stall("default").unlink)
        world.edit('land(2, "north")', 'land(2, "west")')
        world.stall("default").touch()
        world.begin("reload")
        wait_for("the list", lambda: "west" in (world.data / "run/regions").read_text())

    def test_a_region_that_has_promised_follows_whatever_its_folder_has(self):
        world, reload = self.reload_until_stalled("south")
        world.admin("--region", "north", "status")  # so it has answered the default region too
        world.kill("north")
        world.edit("Second", "Third", ("north",))
        world.stall("south").unlink()
        wait_for("the decision", lambda: world.titles() == {"Second"})
        world.start("north")
        self.assertEqual(reload.wait(), 0, reload.log())
        self.assert_settled(world, "Second")

    def test_promises_are_void_if_the_default_region_dies_undecided(self):
        world, reload = self.reload_until_stalled("south")
        reload.child.kill()
        world.kill("default")
        world.kill("north")
        world.stall("south").unlink()
        world.edit("Second", "Borders", ("default",))
        world.start("north")
        world.models["north"].wait_for_log("a reload was under way")
        self.assert_settled(world.start("default"), "Borders")

    def test_any_region_may_be_killed_at_any_moment(self):
        world, title, chance = Cluster(self, BORDERS).run(), "Borders", random.Random(1)
        world.edit(title, "Edition 0")
        start = time.monotonic()
        world.admin("reload")
        title, duration = "Edition 0", time.monotonic() - start
        for kill in range(1, KILLS + 1):
            world.edit(f'"{title}"', f'"Edition {kill}"')
            title, victim = f"Edition {kill}", REGIONS[kill % 3]
            if kill % 2:  # the field moves too
                old, new = ("north", "south") if kill % 4 == 1 else ("south", "north")
                world.edit(f'land(2, "{old}")', f'land(2, "{new}")')
            reload = world.begin("reload")
            time.sleep(chance.uniform(0, duration))
            world.kill(victim)
            world.start(victim)
            if reload.wait():
                self.assertEqual(len(world.titles()), 1, reload.log())
                world.admin("reload")
            wait_for(title, lambda title=title: world.titles() == {title})
        self.assert_settled(world, title)

    def test_a_rolling_upgrade_waits_for_the_last_region(self):
        world = Cluster(self, BORDERS).run()
        for region in ("north", "default", "south"):
            self.assertEqual(world.titles(), {"Borders"})
            self.assertEqual(world.models.pop(region).stop(), 0)
            world.edit("Borders", "Second", (region,))
            world.start(region).assert_runs()
            if region == "default":
                world.models[region].wait_for_log("region south: ")
        self.assert_settled(world, "Second")

    def test_a_watched_game_gains_a_region(self):
        shutil.copytree(SHIRES, self.folder / "game")
        server = Server(self, "game", "--watch")
        ada = Counter(self, server.invite, "Ada")
        ada.wait_until_playing()
        file = self.folder / "game/game.lua"
        file.write_text(file.read_text().replace("town = field()", 'town = field "west"'))
        wait_for("the west", lambda: len(server.admin("status")["regions"]) == 4)
        self.assertEqual(homes(server.admin("dump"))["town"], "west")
        ada.wait_until_playing()
        ada.settle(lambda: server.admin("dump"))
        server.verify()

    def test_a_world_is_split_and_rearranged_with_everything_kept(self):
        world = Cluster(self, BORDERS)
        world.edit("region = region, ", "")
        world.edit(', region = "south" }', " }")
        world.start("default")
        wait_for("trips", lambda: objects(world.admin("dump"), "courier")[0]["state"]["trips"] > 2)
        world.admin("pause")
        before = without_regions(world.admin("dump"))

        world.edit('kind = "land", ', 'kind = "land", region = region, ')
        world.start("north")
        self.assertIn("region south, which has no model; start one", world.refusal("reload"))
        world.start("south")
        world.admin("reload")
        dump = world.admin("dump")
        self.assertEqual(
            homes(dump), {"town": "default", "hills": "north", "shore": "south", "post": "default"}
        )
        self.assertEqual(without_regions(dump), before)

        world.stop()
        world.edit('land(2, "north")', 'land(2, "south")')
        world.edit("land(1)", 'land(1, "north")')
        world.run()
        wait_for("the move", lambda: homes(world.admin("dump"))["town"] == "north")
        self.assertEqual(without_regions(world.admin("dump")), before)
        self.assert_settled(world, "Borders")

        hills = next(each["id"] for each in dump["fields"] if each["name"] == "hills")
        door = next(each["id"] for each in objects(dump, "door") if each["field"] == hills)
        story = json.loads(self.tickfield("why", world.data, str(door), "--json"))
        self.assertEqual(
            [f"{each['event']} {each['region']}" for each in story["chapters"]],
            ["present default", "left default", "arrived north", "left north", "arrived south"],
        )

    def test_a_save_of_format_1_is_split(self):
        world = Cluster(self, SOURCE / "tests/model/market", regions=("default", "north"))
        world.data.mkdir()
        shutil.copy(SOURCE / "tests/save/version-1-stopped.db", world.data / "save.db")
        before = json.loads(world.replay("--dump"))
        world.edit("square = {", 'square = { region = "north",', ("default", "north"))
        world.run(("default", "north"))
        dump = world.admin("dump")
        self.assertEqual(homes(dump)["square"], "north")
        self.assertEqual(without_regions(dump), without_regions(before))
        self.assertEqual([each["name"] for each in world.admin("bans")], ["Cy"])
        world.admin("step", 100)
        self.assertEqual(objects(world.admin("dump"), "chest")[0]["state"]["total"], 1117)
        world.verify()

    def test_players_keep_their_names_through_a_split(self):
        world = Cluster(self, SHIRES)
        world.edit(", region = region", "")
        world.edit("if self.steps >=", "if self.crossed == 0 and self.steps >=")  # to the hills
        door = world.start("default").open_door()
        ada, bo = Counter(self, door, "Ada"), Counter(self, door, "Bo")
        wait_for(
            "both to cross",
            lambda: (
                [each["state"]["crossed"] for each in objects(world.admin("dump"), "player")]
                == [1, 1]
            ),
        )
        bo.settle(lambda: world.admin("dump"))
        ids = {each["name"]: each["id"] for each in world.admin("players")}

        world.edit("height = 21", "height = 21, region = region")
        world.start("north", "south").admin("reload")
        ada.wait_until_playing()
        ada.settle(lambda: world.admin("dump"))
        Counter(self, door, "Bo").wait_until_playing()
        self.assertEqual(
            {each["name"]: (each["id"], each["region"]) for each in world.admin("players")},
            {name: (number, "north") for name, number in ids.items()},
        )
        self.environment["HOME"] = str(self.folder)  # and so another secret
        stranger = Counter(self, door, "Ada")
        self.assertEqual(stranger.wait(), 1)
        self.assertIn("name", stranger.log())
        world.verify()


if __name__ == "__main__":
    unittest.main()
