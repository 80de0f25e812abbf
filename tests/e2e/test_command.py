#!/usr/bin/python3
"""The tickfield command: help, finding games, making them, and one message for each mistake."""

import json
import re
import shutil
import socket
import unittest
from pathlib import Path

from harness import BUILD, LEDGER, SOURCE, Case, Server
from PIL import Image

VERBS = "new play serve join run sweep check test map render admin replay why bots"

MAP = """<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="../sets/ground.tsx"/>
 <layer name="Ground" width="3" height="2"><data encoding="csv">1,1,1,1,1,1</data></layer>
</map>"""
TILESET = """<tileset name="ground" tilewidth="8" tileheight="8" tilecount="1" columns="1">
 <image source="../art/grüne wiese.png" width="8" height="8"/>
</tileset>"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Command(Case):
    def write_map(self, name="town.tmx", folder="drawings"):
        for part in ("maps", "sets", "art"):
            (self.folder / folder / part).mkdir(parents=True)
        (self.folder / folder / "maps" / name).write_text(MAP)
        (self.folder / folder / "sets/ground.tsx").write_text(TILESET)
        Image.new("RGB", (8, 8), (0, 200, 0)).save(self.folder / folder / "art/grüne wiese.png")
        return f"{folder}/maps/{name}"

    def test_every_verb_has_help_and_refuses_an_unknown_flag(self):
        overview = self.tickfield("--help")
        for verb in VERBS.split():
            with self.subTest(verb):
                self.assertIn(f"\n  {verb} ", overview)
                self.assertRegex(self.tickfield(verb, "--help"), f"^Usage: tickfield {verb} ")
                self.assert_refused([verb, "--frobnicate"], 2, f"tickfield {verb}", "--frobnicate")
                self.assert_refused([verb], 2, f"tickfield {verb}")

    def test_verbs_and_options_are_listed_for_programs(self):
        self.assertCountEqual(self.tickfield("--list-verbs").split(), VERBS.split())
        for verb in VERBS.split():
            with self.subTest(verb):
                rows = self.tickfield(verb, "--list-options").splitlines()
                listed = [name for name, _, _, _ in (row.split("\t") for row in rows)]
                shown = re.findall(
                    r"(?m)^  (?:-., | {4})--([\w-]+)", self.tickfield(verb, "--help")
                )
                self.assertCountEqual(listed, set(shown) - {"help", "usage"})

    def test_options_that_only_the_programs_give_each_other_are_not_shown(self):
        self.assertNotIn("--trial", self.tickfield("check", "--help"))
        self.assertNotIn("--bundle", self.tickfield("map", "--help"))

    def complete(self, *words):
        script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _tickfield "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}" """
        file = SOURCE / "deploy/package/completion.bash"
        return self.output("bash", "-c", script, file, self.command, *words).split()

    def test_the_manuals_and_completion_have_every_verb_and_option(self):
        page = self.output(SOURCE / "deploy/package/write-man-page", self.command)
        sections = dict(
            re.findall(r'(?ms)^\.BI "?(\w+) (.*?)(?=^\.BI|^\.SH)', page.replace("\\-", "-"))
        )
        self.assertCountEqual(sections, VERBS.split())
        self.assertCountEqual(self.complete(""), ["--help", "--version", *sections])
        sections["play"] += sections["serve"]
        for verb, section in sections.items():
            with self.subTest(verb):
                self.assertIn(f"`{verb} ", (SOURCE / "docs/command.md").read_text())
                rows = self.tickfield(verb, "--list-options").splitlines()
                options = ["--" + row.split("\t")[0] for row in rows]
                self.assertCountEqual(self.complete(verb, "--"), ["--help", *options])
                for option in options:
                    self.assertRegex(section, rf"\\fB(-., )?{option}[=\\]")
        admin_verbs = self.tickfield("admin", "--list-verbs").split()
        self.assertEqual(self.complete("admin", "--data", "here", ""), admin_verbs)
        for verb in admin_verbs:
            self.assertRegex(sections["admin"], rf"\\fB{verb}\b.*\\fR\n\\&[A-Z]")
            self.assertRegex((SOURCE / "docs/saves.md").read_text(), f"`{verb}[ `]")

    def test_completion_tells_values_from_arguments(self):
        (self.folder / "here/regions/north").mkdir(parents=True)
        self.assertEqual(self.complete("serve", "--lan", "--seed", "=", "1", "vil"), ["village"])
        self.assertEqual(self.complete("run", "--set", "a", "=", "1", "vil"), ["village"])
        self.assertEqual(self.complete("sweep", "-o", "vil"), [])
        self.assertEqual(self.complete("admin", "--data", "here", "backup", "ba"), [])
        self.assertEqual(self.complete("replay", "here", "--region", "n"), ["north"])

    def test_misuse(self):
        self.assert_refused(["dance"], 2, "dance")
        self.assert_refused(["serve", LEDGER, "--gateways", "0"], 2, "--gateways")
        self.assert_refused(["serve", LEDGER, "--data"], 2, "--data")
        self.assert_refused(["serve", LEDGER, "--seed", "many"], 2, "--seed", "many")
        self.assert_refused(["serve", LEDGER, "--listen", "127.0.0.1:seven"], 2, "seven")
        self.assert_refused(["new", "a", "b"], 2, "'b'")
        self.assert_refused(["render", "a.tmx"], 2, "-o")

    def test_works_through_a_symlink(self):
        (self.folder / "tf").symlink_to(self.command)
        self.assertRegex(self.output("./tf", "--version"), r"^tickfield \d+\.\d+\.\d+\n$")

    def test_a_game_is_a_folder_its_script_or_a_bundled_name(self):
        shutil.copytree(BUILD / "share/tickfield/games/life", self.folder / "my life")
        results = {
            self.tickfield("run", "--ticks", "3", game, "--json")
            for game in ("life", "my life", "my life/", "my life/game.lua")
        }
        self.assertEqual([json.loads(result)["tick"] for result in results], [3])

    def test_a_missing_or_broken_game(self):
        (self.folder / "broken").mkdir()
        self.environment["SDL_VIDEODRIVER"] = "dummy"
        for words in (["serve"], ["play"], ["run", "--ticks=1"], ["check"], ["test"]):
            with self.subTest(words[0]):
                (self.folder / "broken/game.lua").unlink(missing_ok=True)
                self.assert_refused([*words, "nowhere"], 1, "nowhere")
                self.assert_refused([*words, "broken"], 1, "broken", "game.lua")
                (self.folder / "broken/game.lua").write_text("\nlocal = 3\n")
                self.assert_refused([*words, "broken"], 1, "game.lua:2")
        self.assertEqual(contents(self.home), {})

    def test_a_missing_or_broken_map_or_image(self):
        self.tickfield("new", "game", "--map", self.write_map())
        for name in ("art/grüne wiese.png", "sets/ground.tsx", "maps/town.tmx"):
            file = self.folder / "game/maps" / name
            for damage in (lambda file: file.write_text("<nonsense"), Path.unlink):
                with self.subTest(name):
                    damage(file)
                    town = "game/maps/maps/town.tmx"
                    self.assert_refused(["serve", "game", "--data", "data"], 1, file.name)
                    self.assert_refused(["render", town, "-o", "town.png"], 1, file.name)
                    self.assert_refused(["new", "other", "--map", town], 1, file.name)
        self.assertEqual(
            [path.name for path in self.folder.iterdir() if path.name != "drawings"], ["game"]
        )

    def test_a_port_in_use(self):
        with socket.create_server(("127.0.0.1", 0)) as holder:
            address = f"127.0.0.1:{holder.getsockname()[1]}"
            self.assert_refused(["serve", LEDGER, "--listen", address], 1, address, "in use")

    def test_a_port_that_another_server_has(self):
        address = Server(self).invite.split("/")[2]
        self.assert_refused(["serve", LEDGER, "--listen", address], 1, address, "in use")

    def test_no_server_or_no_display(self):
        self.assert_refused(["admin", "--data", "nothing", "status"], 1, "nothing")
        self.assert_refused(["bots", "nothing", "--count=1", "--seconds=1"], 1, "nothing")
        self.assert_refused(["replay", "nothing", "--verify"], 1, "nothing")
        self.assert_refused(["join", Server(self).invite], 1, "display")

    def test_render(self):
        self.tickfield("render", self.write_map(), "-o", "a picture.png")
        with Image.open(self.folder / "a picture.png") as picture:
            self.assertEqual(picture.convert("RGB").getcolors(), [(24 * 16, (0, 200, 0))])

    def test_a_new_game_is_served_to_bots(self):
        self.assert_new_game_is_playable()

    def test_a_new_game_keeps_its_map_whatever_it_is_called(self):
        game = 'R&D "x" \\1 $HOME'
        self.tickfield("new", game, "--map", self.write_map('a&b "c".tmx'))
        shutil.rmtree(self.folder / "drawings")
        self.assertEqual(json.loads(self.tickfield("run", game, "--ticks=2", "--json"))["tick"], 2)
        settings = json.loads((self.folder / game / ".luarc.json").read_text())
        for library in settings["workspace.library"]:
            self.assertTrue(list(Path(library).rglob("*.lua")), library)

    def test_new_overwrites_nothing(self):
        self.tickfield("new", "town", "--map", self.write_map(folder="town"))
        (self.folder / "town/game.lua").write_text("mine")
        (self.folder / "notes").mkdir()
        (self.folder / "notes/.luarc.json").write_text("mine")
        before = contents(self.folder)
        self.assert_refused(["new", "town"], 1, "town")
        self.assert_refused(["new", "notes"], 1, ".luarc.json")
        self.assert_refused(["new", "town/game.lua"], 1, "not a folder")
        self.assertEqual(contents(self.folder), before)


if __name__ == "__main__":
    unittest.main()
