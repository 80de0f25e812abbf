"""Debian's Firefox under Xvfb, with real keys. Playwright can drive only a Firefox of its own."""

import json
import shutil
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "e2e"))

import market
from chromium import link_of
from desktop import Desktop, box_of
from harness import Case, Process, Server, skip_all, wait_for

PROGRAM = shutil.which("firefox-esr")
PREFERENCES = {
    "network.dns.disabled": True,  # so that it reaches nothing but this machine
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "termsofuse.bypassNotification": True,
}


class Firefox(Case):
    def test_join_walk_talk_reload_and_a_killed_gateway(self):
        def expect_record(ending):
            wait_for(ending, lambda: market.record(server).endswith(ending))

        def wait_until_drawn():
            wait_for("the title", lambda: "Ada - playing" in window.title())
            for colour in (market.PLAYER, market.STALL, *market.WATER):
                wait_for(colour, lambda colour=colour: box_of(window.screenshot(), colour))

        desktop, server = Desktop(self), Server(self, market.write(self.folder))
        (self.home / "user.js").write_text(
            "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in PREFERENCES.items())
        )
        firefox = Process(self, PROGRAM, "--profile", self.home, link_of(server.invite))
        window = desktop.adopt(firefox, "Market")
        window.xdotool("mousemove", "--window", window.id, 9, 400)
        wait_for("the form", lambda: box_of(window.screenshot(), (0xFF, 0xCF, 0x5C)))
        window.xdotool("type", "Ada\r")
        wait_until_drawn()
        window.press("Right")
        window.chat("<b>hi</b>")
        expect_record("right down;right up;<b>hi</b>;")

        window.press("F5")
        wait_for("a second join", lambda: server.log().count("join Ada") == 2)
        wait_for("the old log to go", lambda: not box_of(window.screenshot(), (0xFD, 0xFA, 0xF2)))
        wait_until_drawn()
        server.kill("netgw-1")
        window.chat("back")  # not a key, which is pressed again if it is down at the Welcome
        expect_record("<b>hi</b>;back;")
        window.press("w")
        expect_record("<b>hi</b>;back;up down;up up;")


if __name__ == "__main__":
    if not PROGRAM:
        skip_all("firefox-esr is not installed")
    unittest.main()
