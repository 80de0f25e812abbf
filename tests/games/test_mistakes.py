#!/usr/bin/python3
"""An author's usual mistakes are named, with the game's own file and line."""

import unittest

from harness import Case

HEAD = """local tf, parts = require "tickfield", require "tickfield.parts"
tf.game { fields = { a = { width = 3, height = 3, setup = function(f) f:place("k", 1, 1) end } } }
"""


class Mistakes(Case):
    def run_with(self, line):
        (self.folder / "game.lua").write_text(HEAD + line)
        return self.attempt(self.command, "run", ".", "--ticks", "2")

    def assert_named(self, line, status, *parts):
        result = self.run_with(line)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertRegex(result.stderr, r"^(error|warning|script error): game.lua:3: ")
        self.assertNotIn("tickfield/", result.stderr)
        for part in parts:
            self.assertIn(part, result.stderr)

    def test_parts_without_combine(self):
        advice = "wrap the kind in parts.combine"
        self.assert_named('tf.kind("k", { on = { Spawned = print } })', 1, "key 'on'", advice)
        self.assert_named('tf.kind("k", { require("tickfield.walk").legs() })', 1, advice)

    def test_wrong_things_given_to_the_library(self):
        self.assert_named(
            'tf.kind("k", parts.combine { on = { Hit = 3 } })', 1, "on.Hit is neither"
        )
        self.assert_named('tf.kind("k", parts.combine { { parts.combine } })', 1, "not a table")
        self.assert_named('tf.kind("k", parts.combine { state = 3 })', 1)
        self.assert_named('require("tickfield.door").portal { field = "a" }', 1, "option 'field'")

    def test_an_unknown_option_of_a_part_is_a_warning(self):
        for module, call, words in [
            ("walk", "legs { speed = 2 }", "walk.legs has no key 'speed'; it takes pace, "),
            ("chat", "voice { range = 2 }", "chat.voice has no key 'range'; it takes radius, "),
            ("bag", 'item { by = "touch" }', "bag.item is taken by Entered or Used"),
        ]:
            part = f'require("tickfield.{module}").{call}'
            result = self.run_with(f'tf.kind("k", parts.combine {{ {part} }})')
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertIn(f"game.lua:3: warning: {words}", result.stderr)

    def warnings_of_page(self, page):
        """Shows it twice."""
        result = self.run_with(
            f'local listener = require("tickfield.dialogue").listener {{ shop = {page} }}'
            'local function talk(self, act) act:send(self.id, "Talk", { page = "shop" }) end '
            'tf.kind("k", parts.combine { listener, { on = { Spawned = talk } },'
            "  on = { Spawned = talk } })"
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stderr

    def test_an_unknown_key_of_a_page_is_a_warning(self):
        page = '{ potrait = "x", { "Buy", action = 1 }, entry = { next = "shop" } }'
        of_table = self.warnings_of_page(page)
        of_function = self.warnings_of_page(f"function() return {page} end")
        for words in [
            "warning: page 'shop' has no key 'potrait'",
            "warning: a choice of page 'shop' has no key 'action'",
            "warning: the entry of page 'shop' has no key 'next'",
        ]:
            self.assertEqual(of_table.count(words), 1, of_table)
            self.assertIn(f"game.lua:3: {words}", of_table)
            self.assertIn(words, of_function)

    def test_an_unknown_key_of_a_command_or_a_quest_is_a_warning(self):
        result = self.run_with(
            'tf.kind("k", parts.combine {'
            '  require("tickfield.chat").voice { commands = { b = { update = print, rol = 1 } } },'
            '  require("tickfield.quests").journal { level = {}, { id = "q", title = "", needs = 1,'
            '    reward = { xp = 1 }, objectives = { { id = "o", text = "", times = 2 } } } } })'
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        for words in [
            "command 'b' has no key 'rol'",
            "the book of quests has no key 'level'",
            "quest 'q' has no key 'needs'",
            "the reward of quest 'q' has no key 'xp'",
            "objective 'o' has no key 'times'",
        ]:
            self.assertIn(f"game.lua:3: warning: {words}", result.stderr)

    def test_a_standard_message_in_another_letter_case(self):
        line = 'tf.kind("k", parts.combine { on = { joined = print } })'
        self.assert_named(line, 0, "handles joined; did you mean Joined?")

    def test_habits_from_elsewhere(self):
        self.assert_named("if 1 != 2 then end", 1, "Lua spells != as ~=")
        self.assert_named("local n = 0; n += 1", 1, "write n = n + 1")
        self.assert_named('require "walk"', 1, "did you mean 'tickfield.walk'?")
        for slip, advice in [
            ("message.sender.gold = 1", "that is an id"),
            ("print(act.tick)", "read world.tick in gather"),
            ('act:after(0.5, "Ready")', "whole ticks"),
            ("act:after(5, print)", "a timer is mail"),
            ('act:spawn("k", { x = 0, y = 0 })', "act:spawn(kind, x, y)"),
        ]:
            handler = f"function(self, act, message) {slip} end"
            line = f'tf.kind("k", parts.combine {{ on = {{ Spawned = {handler} }} }})'
            self.assert_named(line, 1, advice)

    def test_a_handler_without_gather_gets_its_message(self):
        handler = "{ update = function(_, _, message) print(message.type) end }"
        result = self.run_with(f'tf.kind("k", parts.combine {{ on = {{ Spawned = {handler} }} }})')
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("Spawned", result.stderr)

    def test_a_misspelt_sprite_in_a_turn(self):
        for write in ('self.sprite = "heroo"', 'act:spawn("k", 0, 0, { sprite = "heroo" })'):
            kind = f'tf.kind("k", {{ update = function(self, act) {write} end }})'
            self.assert_named(kind, 1, "unknown sprite 'heroo'")
        fine = 'for _, s in ipairs { "@3", "#102030", "none", "" } do self.sprite = s end'
        result = self.run_with(f'tf.kind("k", {{ update = function(self) {fine} end }})')
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_handler_for_entered_on_a_kind_that_does_not_sense(self):
        part = "{ on = { Entered = print } }"
        self.assert_named(f'tf.kind("k", parts.combine {{ {part} }})', 0, "senses = true")
        line = f'tf.kind("k", parts.combine {{ parts.combine {part}, senses = true }})'
        self.assertEqual(self.run_with(line).stderr, "")


if __name__ == "__main__":
    unittest.main()
