#!/usr/bin/python3
"""The images and the compose file, on a real engine. TICKFIELD_COMPOSE names another Compose."""

import http.client
import json
import os
import re
import secrets
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import unittest
from contextlib import closing, suppress

from desktop import Desktop
from harness import (
    LEDGER,
    PATIENCE,
    SHIRES,
    SOURCE,
    Case,
    Counter,
    Process,
    player,
    skip_all,
    wait_for,
)

SLOW = 600


def works(*command):
    return shutil.which(command[0]) and not subprocess.run(command, capture_output=True).returncode


def find_compose():
    named = os.environ.get("TICKFIELD_COMPOSE")
    choices = [[named]] if named else [["docker", "compose"], ["docker-compose"]]
    return next((choice for choice in choices if works(*choice, "version")), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def trusting_any_certificate():
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def cannot_run(reason):
    if "TICKFIELD_REQUIRE_DOCKER" in os.environ:
        sys.exit(reason)
    skip_all(reason)


class Images(Case):
    def shell(self, image, script, *options):
        command = ("docker", "run", "--rm", "--network=none", "--entrypoint=bash", *options, image)
        return self.output(*command, "-euc", script, timeout=SLOW)

    def test_the_server_has_no_sdl_no_compiler_and_no_root(self):
        facts = self.shell("tickfield-test-server", "id -u; dpkg-query -W -f '${Package}\\n'")
        user, *packages = facts.split()
        self.assertNotEqual(user, "0")
        self.assertIn("tickfield-server", packages)
        self.assertEqual([p for p in packages if re.search("sdl|^(gcc|cpp)(-[0-9]+)?$", p)], [])

    def test_the_package_in_a_clean_container(self):
        script = """cd; tickfield new hamlet >&2
            tickfield render hamlet/maps/world.tmx -o world.png
            tickfield run pasture --ticks 3 >&2
            coproc tickfield serve hamlet; read -r invite <&"${COPROC[0]}"
            tickfield bots "$invite" --count 5 --seconds 2 --json"""
        self.assert_bots_played(self.shell("tickfield-test-window", script), 5)

    def test_removing_the_package_stops_the_service(self):
        """With a stand-in for systemctl, which logs its words and has every unit enabled."""
        script = """mkdir -p /run/systemd/system; rm -f /usr/sbin/policy-rc.d
            echo '#!/bin/sh
                echo "$* $(ls /usr/bin/tickfield)" >>/calls; echo enabled' >/bin/systemctl
            chmod +x /bin/systemctl
            dpkg --remove tickfield-server >&2; cat /calls"""
        calls = self.shell("tickfield-test-server", script, "--user=root")
        self.assertRegex(calls, r"stop tickfield.service /usr/bin/tickfield\n.*daemon-reload \n")

    def test_no_world_is_begun_whose_regions_lack_containers(self):
        game = (f"--volume={SHIRES}:/game:ro", "--env=TICKFIELD_REGIONS=north", "--network=none")
        result = self.attempt("docker", "run", "--rm", *game, "tickfield-test-server", "model")
        self.assertEqual(result.returncode, 1)
        self.assertIn("region south has no model; run deploy/add-regions", result.stderr)

    def check_glutton_is_paused(self, script, cause):
        name = f"tickfield-test-{secrets.token_hex(4)}"
        self.addCleanup(self.attempt, "docker", "rm", "--force", name)
        options = ("--network=none", "--memory=160m", "--memory-swap=160m", "--shm-size=160m")
        options += (f"--volume={SOURCE}/tests/deploy/glutton:/game:ro", "--entrypoint=bash")
        command = ("docker", "run", "--name", name, *options, "tickfield-test-server")
        server = Process(self, *command, "-c", script)
        status = ("docker", "exec", name, "tickfield-admin", "--data=/data", "status")
        # Until then the container has no memory to spare for asking.
        server.wait_for_log("the world is paused")
        self.assertIn(cause, self.output(*status))
        self.assertEqual(server.stop(), 0, server.log())

    def test_a_world_that_outgrows_its_container_is_paused(self):
        self.check_glutton_is_paused("exec tickfield-container model", "memory")

    def test_a_world_that_the_kernel_kills_twice_is_paused(self):
        """Something else fills half of the memory, so the model's own cap is never reached."""
        script = "head -c 80M /dev/zero >/dev/shm/ballast; exec tickfield-container"
        self.check_glutton_is_paused(script, "killed for lack of memory, twice")

    def test_the_server_runs_alone_and_stops_cleanly(self):
        name = f"tickfield-test-{secrets.token_hex(4)}"
        self.addCleanup(self.attempt, "docker", "rm", "--force", name)
        command = ("docker", "run", "--name", name, "--network=none", "tickfield-test-server")
        server = Process(self, *command, "--advertise", "127.0.0.1:7460")
        bots = ("tickfield", "bots", server.first_line(), "--count=3", "--seconds=1", "--json")
        self.assert_bots_played(self.output("docker", "exec", name, *bots), 3)
        self.output("docker", "stop", name)
        self.assertEqual(server.wait(), 0, server.log())


class Project(Case):
    """A Compose project of the test's own."""

    files = (SOURCE / "deploy/docker-compose.yml",)

    def setUp(self):
        super().setUp()
        self.port = free_port()
        self.project = f"tickfield-test-{secrets.token_hex(4)}"
        self.environment |= {
            "DOCKER_CONFIG": os.environ.get("DOCKER_CONFIG", os.path.expanduser("~/.docker")),
            "TICKFIELD_BASE": BASE,
            "TICKFIELD_BUILD_TYPE": "Debug",  # as build-images has it
            "TICKFIELD_HOST": "127.0.0.1",
            "TICKFIELD_PORT": str(self.port),
            "TICKFIELD_BOTS": "10",
        }
        profiles = ("--profile=window", "--profile=bots", "--profile=domain")
        self.addCleanup(self.remove_images)
        self.addCleanup(self.compose, *profiles, "down", "--volumes")

    def remove_images(self):
        """Not by `down --rmi`, whose removals of two names of one image race."""
        names = self.output("docker", "images", "--format={{.Repository}}", f"{self.project}*")
        for name in names.split():
            self.output("docker", "rmi", name)

    def compose_command(self, *words):
        return *COMPOSE, *(f"--file={file}" for file in self.files), "-p", self.project, *words

    def compose(self, *words):
        return self.output(*self.compose_command(*words), timeout=SLOW)

    def containers(self, service):
        return self.compose("ps", "-q", service).split()

    def inspect(self, name, kind="container"):
        return json.loads(self.output("docker", kind, "inspect", name))[0]

    def wait_until_healthy(self, container):
        wait_for(
            "health", lambda: self.inspect(container)["State"]["Health"]["Status"] == "healthy"
        )

    def up(self, *options):
        """Returns the invite, which both gateways must log."""
        command = self.compose_command(*options, "up", "-d", "--scale=gateway=2")
        started = self.attempt(*command, timeout=SLOW)
        if started.returncode:
            self.fail(started.stderr + self.compose("logs"))
        (self.model,) = self.containers("model")

        def invites():
            found = re.findall("tickfield join '(.*)'", self.compose("logs", "gateway"))
            return len(found) == 2 and found

        first, second = wait_for("two invites", invites)
        self.assertEqual(first, second)
        return first

    def admin(self, *verb):
        words = ("tickfield", "admin", "--data", "/data", "--json", *verb)
        return json.loads(self.output("docker", "exec", self.model, *words))

    def check_backup_and_restore(self, invite):
        """As docs/hosting.md has it."""
        players = len(self.admin("players"))
        compose = shlex.join(map(str, self.compose_command()))
        script = f"""{compose} exec -T model tickfield-container backup >backup.tar
            {compose} down --volumes
            {compose} run --rm -T model restore <backup.tar"""
        self.output("bash", "-ec", script, timeout=SLOW)
        self.assertEqual(self.up(), invite)
        self.assertEqual(len(self.admin("players")), players)


class Compose(Project):
    def test_the_bundled_game_is_served_confined_to_bots(self):
        (self.home / "secrets").mkdir(0o755)
        (self.home / "secrets/password").write_text("open sesame\n")
        self.environment["TICKFIELD_SECRETS"] = str(self.home / "secrets")
        invite = self.up()
        self.assert_refused(["bots", invite, "--count=1"], 1, "password")
        self.assertRegex(invite, f"^wss://127.0.0.1:{self.port}/#[0-9a-f]{{64}}$")
        self.assertEqual(self.admin("status")["gateways"], 2)
        self.assertIn(f"browser: https://127.0.0.1:{self.port}/", self.compose("logs", "gateway"))
        self.assert_page_is_served(f"https://127.0.0.1:{self.port}/", trusting_any_certificate())
        for service in ("model", "gateway", "proxy"):
            for container in self.containers(service):
                self.wait_until_healthy(container)
                host = self.inspect(container)["HostConfig"]
                self.assertTrue(host["ReadonlyRootfs"] and host["Memory"], service)
                self.assertEqual(bool(host["PortBindings"]), service == "proxy")
        for network in self.inspect(self.model)["NetworkSettings"]["Networks"]:
            self.assertTrue(self.inspect(network, "network")["Internal"])
        load = ("load", "--count=20", "--seconds=3", "--json")
        output = self.compose("run", "--rm", "--no-deps", "-T", "bots", *load)
        # The image's build log may come first.
        self.assert_bots_played(output[re.search("^{", output, re.MULTILINE).start() :], 20)
        self.check_backup_and_restore(invite)

    def crash_the_model(self):
        """Docker would take `docker kill` as meant, and not restart it."""
        self.attempt(
            "docker", "exec", self.model, "bash", "-c", "kill -9 $(</proc/1/task/1/children)"
        )
        wait_for("its restart", lambda: self.inspect(self.model)["RestartCount"] == 1)

    def test_players_resume_after_every_failure(self):
        desktop = Desktop(self)
        self.environment |= {"TICKFIELD_GAME": str(LEDGER), "TICKFIELD_NAME": "Ada"}
        self.environment["TICKFIELD_GATEWAY_OPTIONS"] = "--chat 1000"
        invite = self.up()
        counters = [Counter(self, invite, name) for name in ("One", "Two")]
        self.compose("up", "-d", "--no-deps", "window")
        window = desktop.adopt(desktop, "Ledger")
        wait_for("players in the window", window.players)
        first, second = self.containers("gateway")
        network = f"{self.project}_model"

        def all_resume():
            for counter in counters:
                counter.wait_until_playing()

        def all_stall():
            wait_for("a stall", lambda: all(c.tally().state != "playing" for c in counters))

        all_resume()
        self.crash_the_model()
        all_resume()

        self.output("docker", "kill", first)
        all_resume()

        # With no other gateway players wait for the cut one; with another they move.
        self.output("docker", "network", "disconnect", network, second)
        all_stall()
        self.output("docker", "network", "connect", network, second)
        all_resume()
        self.output("docker", "start", first)
        self.output("docker", "network", "disconnect", network, second)
        all_resume()

        window.chat("still here")
        wait_for("chat", lambda: player(self.admin("dump"), "Ada")["state"]["said"] == "still here")

        self.compose("--profile", "window", "down")
        all_stall()
        self.assertEqual(self.up(), invite)
        all_resume()
        for counter in counters:
            counter.settle(lambda: self.admin("dump"))


class Regions(Project):
    def setUp(self):
        """With a copy of deploy/, since add-regions writes there."""
        super().setUp()
        original = self.files[0].read_text()
        self.files = (self.home / "docker-compose.yml", self.home / "docker-compose.override.yml")
        self.files[0].write_text(original.replace("context: ..", f"context: {SOURCE}"))
        self.add_regions = shutil.copy(SOURCE / "deploy/add-regions", self.home)
        self.environment |= {
            "COMPOSE_PROJECT_NAME": self.project,
            "TICKFIELD_GAME": str(SHIRES),
            "TICKFIELD_GATEWAY_OPTIONS": "--chat 1000",
        }

    def test_each_region_has_a_container_and_a_volume(self):
        self.assertIn("Regions: north south.", self.output(self.add_regions, timeout=SLOW))
        invite = self.up()
        counter = Counter(self, invite, "Ada")
        counter.tour(lambda: self.admin("dump"))
        (north,) = self.containers("model-north")
        saves = self.output("docker", "exec", north, "find", "/data", "-name", "save.db")
        self.assertEqual(saves.split(), ["/data/regions/north/save.db"])

        # Its name goes with it, and Docker may take seconds to say so at each lookup.
        self.output("docker", "kill", north)
        newcomer = Counter(self, invite, "Eve")
        newcomer.wait_for("an answer in the default region", lambda: newcomer.tally().answered)
        self.output("docker", "start", north)
        self.wait_until_healthy(north)
        counter.tour(lambda: self.admin("dump"))
        for each in (counter, newcomer):
            each.settle(lambda: self.admin("dump"))
        self.check_backup_and_restore(invite)
        Counter(self, invite, "Bob").tour(lambda: self.admin("dump"))


class Domain(Project):
    """With Pebble as the certificate authority. Its certificates last 15 seconds."""

    files = (*Project.files, SOURCE / "tests/deploy/pebble/docker-compose.yml")
    NAME = "play.tickfield.test"

    def setUp(self):
        super().setUp()
        self.http_port, self.https_port = free_port(), free_port()
        self.pebble = self.home / "pebble"
        self.pebble.mkdir(0o755)
        for file in (shutil.which("pebble"), SOURCE / "tests/deploy/pebble/config.json"):
            shutil.copy(file, self.pebble)
        request = """req -x509 -newkey rsa:2048 -noenc -keyout key.pem -out cert.pem
            -subj /CN=pebble -addext subjectAltName=DNS:pebble,IP:127.0.0.1"""
        self.output("openssl", *request.split(), cwd=self.pebble)
        self.environment |= {
            "PEBBLE_FOLDER": str(self.pebble),
            "TICKFIELD_DOMAIN": self.NAME,
            "TICKFIELD_HTTP": f"127.0.0.1:{self.http_port}",
            "TICKFIELD_HTTPS": f"127.0.0.1:{self.https_port}",
            "TICKFIELD_CADDY_OPTIONS": "renew_interval 1s",
        }

    def save_root_certificate(self):
        """Pebble makes a new one at each start."""
        context = ssl.create_default_context(cafile=self.pebble / "cert.pem")
        pebble = http.client.HTTPSConnection(
            self.compose("port", "pebble", "15000").strip(), context=context
        )
        with closing(pebble):
            pebble.request("GET", "/roots/0")
            (self.pebble / "root.pem").write_bytes(pebble.getresponse().read())

    def connect(self):
        """A verified connection to the domain, or None while Caddy has no certificate."""
        context = ssl.create_default_context(cafile=self.pebble / "root.pem")
        connection = http.client.HTTPSConnection(self.NAME)
        self.addCleanup(connection.close)
        plain = socket.create_connection(("127.0.0.1", self.https_port), PATIENCE)
        with plain, suppress(OSError):
            connection.sock = context.wrap_socket(plain, server_hostname=self.NAME)
            return connection

    def serial_number(self):
        return wait_for("a certificate", self.connect).sock.getpeercert()["serialNumber"]

    def status_of_websocket(self, origin):
        upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
        connection = wait_for("a certificate", self.connect)
        key = "A" * 22 + "=="
        connection.request(
            "GET", "/", headers=upgrade | {"Sec-WebSocket-Key": key, "Origin": origin}
        )
        return connection.getresponse().status

    def test_caddy_gets_and_renews_a_certificate_under_the_players(self):
        self.up("--profile=domain")
        self.save_root_certificate()
        page = wait_for("a certificate", self.connect)
        page.request("GET", "/client.wasm")
        self.assertEqual(page.getresponse().read()[:4], b"\0asm")
        self.assertEqual(self.status_of_websocket(f"https://{self.NAME}"), 101)
        self.assertEqual(self.status_of_websocket("https://elsewhere.test"), 403)
        log = self.compose("logs", "caddy")
        self.assertIn(f"to play in a browser: https://{self.NAME}/", log)

        with closing(http.client.HTTPConnection("127.0.0.1", self.http_port)) as plain:
            plain.request("GET", "/", headers={"Host": self.NAME})
            self.assertEqual(plain.getresponse().getheader("Location"), f"https://{self.NAME}/")

        name = f"{self.project}-bots"
        self.addCleanup(self.attempt, "docker", "rm", "--force", name)
        container = ("--name", name, f"--network={self.project}_players", "--env=HOME=/tmp")
        trust = (f"--volume={self.pebble}:/pebble:ro", "--env=SSL_CERT_FILE=/pebble/root.pem")
        invite = re.search("tickfield join '(.*)'", log)[1]
        words = ("tickfield-test-server", "bots", invite, "--count=5", "--seconds=600", "--json")
        bots = Process(self, "docker", "run", *container, *trust, *words)
        bots.wait_for("five players", lambda: len(self.admin("players")) == 5)

        address = self.inspect(name)["NetworkSettings"]["Networks"].popitem()[1]["IPAddress"]
        self.assertEqual({each["address"] for each in self.admin("players")}, {address})

        first = self.serial_number()
        wait_for("a renewal", lambda: self.serial_number() != first)
        self.assertEqual(bots.stop(), 0, bots.log())
        self.assert_bots_played("\n".join(bots.lines()), 5)


if __name__ == "__main__":
    COMPOSE = find_compose()
    if not works("docker", "info") or not COMPOSE:
        cannot_run("there is no Docker engine with Compose")
    built = subprocess.run(
        [SOURCE / "tests/deploy/build-images"], stdout=subprocess.PIPE, text=True
    )
    if built.returncode == 77:
        cannot_run("there is no base image; run 'docker pull debian:bookworm-slim'")
    if built.returncode:
        sys.exit("the images do not build")
    BASE = built.stdout.strip()
    unittest.main()
