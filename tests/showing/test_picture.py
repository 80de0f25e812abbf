#!/usr/bin/python3
"""A picture of a field shows sprites and shapes as the window would."""

import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "e2e"))

from harness import Case
from PIL import Image

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
GROUND = (0x25, 0x30, 0x3E)
CELL = 32  # pixels, in the picture of a small field with no map

GAME = """local tf = require "tickfield"
tf.game {
  sprites = { flag = { image = "flag.png", width = 4, height = 4, margin = 3, spacing = 2,
                       frames = { 3 }, %s } },
  fields = { yard = { width = 2, height = 1, setup = function(field) field:place("a", 0, 0) end } },
}
tf.kind("a", { %s })
"""


class Picture(Case):
    def draw(self, sprite="", kind='sprite = "flag"'):
        """The colour of each half of the two cells. The flag is red on the left, and then white."""
        sheet = Image.new("RGB", (13, 13), BLUE)
        sheet.paste(RED, (9, 9, 11, 13))
        sheet.paste(WHITE, (11, 9, 13, 13))
        game = self.folder / "game"
        game.mkdir(exist_ok=True)
        sheet.save(game / "flag.png")
        (game / "game.lua").write_text(GAME % (sprite, kind))
        self.tickfield("run", game, "--ticks=0", "--picture=yard.png")
        with Image.open(self.folder / "yard.png") as picture:
            return [picture.getpixel((x, CELL // 2)) for x in range(CELL // 4, 2 * CELL, CELL // 2)]

    def test_a_frame_is_cut_by_margin_and_spacing(self):
        self.assertEqual(self.draw(), [RED, WHITE, GROUND, GROUND])

    def test_a_sprite_is_anchored_flipped_and_tinted(self):
        self.assertEqual(self.draw("anchor = { x = 0 }"), [GROUND, RED, WHITE, GROUND])
        self.assertEqual(self.draw("anchor = { x = 4 }, flip = true"), [GROUND, WHITE, RED, GROUND])
        self.assertEqual(self.draw('tint = "#0000ff"')[:2], [(0, 0, 0), BLUE])

    def test_an_object_is_flipped_and_tinted(self):
        both = self.draw('flip = true, tint = "#ff00ff"', 'sprite = "flag", flip = true')
        self.assertEqual(both[:2], [RED, (255, 0, 255)])
        self.assertEqual(self.draw(kind='sprite = "flag", opacity = 0'), [GROUND] * 4)
        self.assertEqual(self.draw(kind='color = "#ffffff", tint = "#0000ff"')[:2], [BLUE] * 2)
        self.assertEqual(self.draw(kind='color = "#ffffff", opacity = 0'), [GROUND] * 4)


if __name__ == "__main__":
    unittest.main()
