#!/usr/bin/python3
"""tickfield new --map, with one map, a folder or a Tiled world."""

import json
import re
import shlex
import shutil
import unittest

from maps import MapCase, layer, thing, tileset, tmx, world_file

WALLED = [layer("Ground", "1111", "1111"), layer("Collision", "1...", "....")]


def json_map(**tiles):
    ground = {"type": "tilelayer", "name": "Ground", "width": 2, "height": 1, "data": [1, 1]}
    sides = {"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16}
    return json.dumps(
        {"type": "map", "orientation": "orthogonal", "layers": [ground], **sides}
        | {"tilesets": [{"firstgid": 1, **tiles}]}
    )


class New(MapCase):
    def setUp(self):
        super().setUp()
        self.old = self.folder / "old"
        self.draw_tiles("old/level/tiles.png")

    def make(self, source):
        """Returns what it said, once the game has run without the originals."""
        result = self.attempt(self.command, "new", "game", "--map", source)
        self.assertEqual(result.returncode, 0, result.stderr)
        shutil.rmtree(self.old)
        self.fields = [field["name"] for field in self.dump(1)["fields"]]
        self.tickfield("test", "game")
        return result.stderr

    def test_a_path_that_goes_out_and_back(self):
        self.write("old/level/map.tmx", tmx(tiles=tileset("../level/tiles.png")))
        self.make("old/level/map.tmx")
        self.assertEqual(self.fields, ["world"])

    def test_odd_paths_inside_tilesets_and_templates(self):
        self.draw_tiles("old/art & more/tiles.png")
        self.write("old/sets/set.tsx", tileset(self.old / "art & more/tiles.png"))
        self.write(
            "old/level/rock.tx",
            "<template><tileset firstgid='1' source='..\\..\\old\\sets\\SET.tsx'/>"
            "<object gid='1' width='16' height='16'/></template>",
        )
        rock = f"<object id='1' template='{self.old}/level/rock.tx' x='0' y='16'/>"
        self.write("old/level/map.tmx", "\ufeff" + tmx(rock))
        self.make(self.old / "level/map.tmx")

    def test_odd_paths_in_json(self):
        sheet = {"name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 4, "columns": 4}
        sheet |= {"image": f"{self.old}/level/tiles.png", "imagewidth": 64, "imageheight": 16}
        self.write("old/level/set.tsj", "\ufeff" + json.dumps(sheet))
        self.write("old/level/map.tmj", json_map(source="../../old/level/set.tsj"))
        self.make("old/level/map.tmj")

    def test_files_whose_paths_hold_are_copied_byte_for_byte(self):
        self.write("old/level/map.tmx", tmx())
        self.make("old/level/map.tmx")
        self.assertEqual((self.folder / "game/maps/map.tmx").read_text(), tmx())

    def test_it_says_what_it_took_for_walls_and_warns_of_none(self):
        self.write("old/level/a.tmx", tmx(width=4, height=2, layers=WALLED))
        self.write("old/level/b.tmx", tmx(thing(1, "wall", 0, 0)))
        self.write("old/level/c.tmx", tmx(thing(1, "", 0, 0, name="blocker")))
        layers, objects, warning = self.make("old/level").splitlines()
        self.assertIn('the layer "Collision", in 1 of 3 maps', layers)
        self.assertIn("objects", objects)
        self.assertIn('warning: found no walls in "c.tmx"', warning)

    def test_a_folder_becomes_a_game_in_which_every_map_can_be_reached(self):
        self.write("old/level/cave.tmx", tmx(width=4, height=2, layers=WALLED))
        self.write("old/level/broken.tmx", tmx().replace("orthogonal", "isometric"))
        start = thing(1, "", 2, 3, name="start")
        self.write("old/level/in/town.tmx", tmx(start, tiles=tileset("../tiles.png")))
        self.write("old/level/package.json", "{}")
        self.assertIn("a map is left out", self.make("old"))
        self.assertEqual(self.fields, ["cave", "town"])
        self.assertIn('tf.maps "maps/**/*.tmx"', (self.folder / "game/game.lua").read_text())
        self.play("""test.equal({ ann.field, ann.x, ann.y }, { world:field("town").id, 2, 3 })
            world:tap(ann, "maps") world:step()
            world:answer(ann, "atlas", "cave") world:step()
            test.equal(ann.field, world:field("cave").id)""")

    def test_doors_work_from_the_start(self):
        start = thing(1, "", 1, 1, name="start")
        door = thing(2, "door", 2, 1, to="la cave.tmx", at="foot", note="creaks")
        self.write("old/level/town.tmx", tmx(start, door, thing(3, "letter", 0, 0, to="Ann")))
        warp = thing(2, "Warp", 4, 3, DEST_MAP="town", DEST_X="6", DEST_Y=4)
        self.write("old/level/la cave.tmx", tmx(thing(1, "", 3, 3, name="foot"), warp))
        said = self.make("old/level")
        self.assertEqual(re.findall('doors: .* "(.*)"', said), ["Warp", "door"])
        self.play("""world:tap(ann, "right") world:step(10)
            test.equal({ ann.field, ann.x, ann.y }, { world:field("la cave").id, 3, 3 })
            world:tap(ann, "right") world:step(10)
            test.equal({ ann.field, ann.x, ann.y }, { world:field("town").id, 6, 4 })""")

    def test_it_names_the_command_as_it_was_called(self):
        self.environment["LC_ALL"] = "C"
        said = self.tickfield("new", "l'été").partition("with: ")[2]
        self.assertEqual(shlex.split(said), [str(self.command), "play", "l'été"])
        self.environment["PATH"] += f":{self.command.parent}"
        self.assertIn("with: tickfield play 'c'", self.tickfield("new", "c"))

    def test_maps_of_one_stem_and_exports(self):
        self.write("old/level/set.tsx", tileset())
        for path in ("town.tmx", "a/town.tmx"):
            self.write(f"old/level/{path}", tmx(tiles=tileset(self.old / "level/tiles.png")))
        for path in ("town.json", "yard.json"):
            self.write(f"old/level/{path}", json_map(source="set.tsx"))
        self.make("old/level/")
        self.assertEqual(self.fields, ["town", "town.tmx", "yard"])

    def test_more_maps_than_a_panel_holds(self):
        for i in range(300):
            self.write(f"old/level/{i:03}.tmx", tmx())
        self.make("old/level")
        self.play("""world:tap(ann, "maps") world:step()
            world:answer(ann, "atlas", "More") world:step()
            world:answer(ann, "atlas", "299") world:step()
            test.equal(ann.field, world:field("299").id)""")

    def test_a_world_joins_its_maps(self):
        self.write("old/level/west.tmx", tmx(thing(1, "", 6, 1, name="start")))
        self.write("old/level/east.tmx", tmx())
        places = {f"{self.old}/level/east": (8, 0), "west": (0, 0), "lost": (0, 5)}
        self.write("old/level/all.world", world_file(**places))
        self.make("old/level/all.world")
        self.play("""world:press(ann, "right") world:step(5)
            test.equal({ ann.field, ann.x, ann.y }, { world:field("east").id, 0, 1 })""")

    def test_a_world_may_spell_its_maps_in_another_case(self):
        self.write("old/level/West.tmx", tmx())
        self.write("old/level/all.world", world_file(west=(0, 0)))
        self.make("old/level/all.world")
        self.assertEqual(self.fields, ["West"])

    def test_a_world_lacks_a_map_that_has_the_stem_of_another(self):
        self.write("old/level/west.tmx", tmx())
        self.write("old/level/all.world", world_file(**{"west": (0, 0), "lost/west": (8, 0)}))
        self.make("old/level/all.world")
        self.assertEqual(self.fields, ["west"])

    def test_a_folder_whose_name_is_not_utf8(self):
        self.write("old/caf\udce9/set.tsx", tileset("../level/tiles.png"))
        self.write("old/caf\udce9/map.tmj", json_map(source="set.tsx"))
        self.tickfield("new", "game", "--map", "old/caf\udce9/map.tmj")
        self.assertTrue((self.folder / "game/maps/caf\udce9/set.tsx").exists())

    def test_a_map_that_is_left_out_may_stay_in_the_games_folder(self):
        self.draw_tiles("game/maps/tiles.png")
        self.write("game/maps/town.tmx", tmx())
        self.write("game/maps/broken.tmx", "")
        self.make("game/maps")
        self.assertEqual(self.fields, ["town"])

    def test_originals_in_the_games_folder_are_not_taken_beside_their_copies(self):
        self.draw_tiles("game/art/tiles.png")
        for path in ("north/a.tmx", "south/b.tmx"):
            self.write(f"game/maps/{path}", tmx(tiles=tileset("../../art/tiles.png")))
        self.make("game/maps")
        self.assertEqual(self.fields, ["a", "b"])

    def test_the_projects_defaults_come_along(self):
        members = [{"name": "gold", "type": "int", "value": 7}]
        types = [{"id": 1, "name": "chest", "type": "class", "members": members}]
        self.write("old/all.tiled-project", json.dumps({"propertyTypes": types}))
        self.write("old/level/map.tmx", tmx(thing(1, "chest", 0, 0)))
        self.make("old/level/map.tmx")
        with open(self.folder / "game/game.lua", "a") as script:
            script.write('tf.kind("chest", { state = { gold = 0 } })')
        self.assertEqual(self.dump()["objects"][0]["state"], {"gold": 7})

    def test_map_lists_the_files_that_a_copy_needs(self):
        self.write("old/level/map.tmx", tmx())
        listed = self.tickfield("map", "old/level/map.tmx", "--files")
        self.assertEqual(listed, "old/level/map.tmx\0old/level/tiles.png\0")

    def test_a_folder_with_no_map_is_refused(self):
        self.assert_refused(["new", "game", "--map", "old"], 1, "old: there is no Tiled map")
        self.assertFalse((self.folder / "game").exists())


if __name__ == "__main__":
    unittest.main()
