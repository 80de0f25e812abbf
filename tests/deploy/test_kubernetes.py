#!/usr/bin/python3
"""The Helm chart, on the cluster that try-kubernetes starts. It is not part of CI."""

import json
import os
import re
import unittest

from harness import LEDGER, SHIRES, SOURCE, Case, Counter, wait_for

SLOW = 600
BACKUPS = {
    "apiVersion": "v1",
    "kind": "PersistentVolumeClaim",
    "metadata": {"name": "backups"},
    "spec": {"accessModes": ["ReadWriteMany"], "resources": {"requests": {"storage": "1Gi"}}},
}


class Chart(Case):
    def setUp(self):
        super().setUp()
        self.namespace = self.id().split("_")[-1]
        self.kubectl("create", "namespace", self.namespace)
        self.addCleanup(self.kubectl, "delete", "namespace", self.namespace)
        # The API server then refuses any pod that is not confined.
        restricted = "pod-security.kubernetes.io/enforce=restricted"
        self.kubectl("label", "namespace", self.namespace, restricted)
        self.output(self.command.with_name("tickfield-netgw"), "keys", "keys")
        self.kubectl("create", "secret", "generic", "keys", "--from-file=keys")
        (self.folder / "backups.json").write_text(json.dumps(BACKUPS))
        self.kubectl("create", "-f", "backups.json")
        small = {"requests": {"cpu": "50m"}}
        self.values = {
            "image": os.environ["TICKFIELD_IMAGE"],
            "imagePullPolicy": "Never",
            "keys": "keys",
            "host": os.environ["CLUSTER_NODE"],
            "service": {"type": "NodePort", "nodePort": 30460},
            "model": {"resources": small},
            "gateway": {"resources": small, "options": ["--chat=1000"]},
            "backup": {"claim": "backups", "keep": 1},
        }

    def kubectl(self, *words):
        return self.output("kubectl", "-n", self.namespace, *words, timeout=SLOW)

    def helm(self, *words):
        return self.attempt("helm", "-n", self.namespace, *words, timeout=SLOW)

    def use_game(self, name, script):
        self.kubectl("create", "configmap", name, f"--from-literal=game.lua={script}")
        self.values["game"] = {"configMap": {"name": name}}

    def try_to_deploy(self):
        (self.folder / "values.json").write_text(json.dumps(self.values))
        chart = ("world", SOURCE / "deploy/helm/tickfield", "--values=values.json")
        return self.helm("upgrade", "--install", *chart, "--wait", "--timeout=4m")

    def deploy(self):
        """Installs or upgrades, and returns the invite in the chart's notes."""
        result = self.try_to_deploy()
        if result.returncode:
            self.fail(result.stderr + self.describe())
        return re.search("tickfield join '(.*)'", result.stdout)[1]

    def describe(self):
        logs = ("logs", "--prefix", "--tail=20", "-l", "app.kubernetes.io/name=tickfield")
        seen = self.attempt("kubectl", "-n", self.namespace, *logs)
        return self.kubectl("get", "pods,events") + seen.stdout + seen.stderr

    def in_pod(self, ordinal, *command):
        return self.kubectl("exec", f"world-model-{ordinal}", "--", *command)

    def admin(self, *verb):
        return json.loads(self.in_pod(0, "tickfield", "admin", "--data=/data", "--json", *verb))

    def pods(self):
        return {pod["metadata"]["uid"]: pod for pod in self.get("pods")["items"]}

    def get(self, what):
        return json.loads(self.kubectl("get", what, "--output=json"))

    def delete_model(self, ordinal, *options):
        self.kubectl("delete", "pod", f"world-model-{ordinal}", *options)
        ready = ("--for=create", "--for=condition=Ready", "--timeout=2m")
        self.kubectl("wait", *ready, f"pod/world-model-{ordinal}")

    def back_up(self, job):
        self.kubectl("create", "job", job, "--from=cronjob/world-backup")
        self.kubectl("wait", "--for=condition=Complete", "--timeout=2m", f"job/{job}")
        name = re.search("made the backup (.*)", self.kubectl("logs", f"job/{job}"))[1]
        self.kubectl("delete", "job", job)
        self.assertEqual(self.in_pod(0, "ls", "/backups").split(), [name])
        return name

    def restore(self, backup):
        """As docs/hosting.md has it."""
        self.assertEqual(self.helm("uninstall", "world", "--wait").returncode, 0)
        self.kubectl("delete", "pvc", "-l", "app.kubernetes.io/instance=world")
        self.values["backup"]["restore"] = backup
        return self.deploy()

    def tour(self, counters):
        for counter in counters:
            counter.tour(lambda: self.admin("dump"))

    def test_a_game_that_is_plain(self):
        (self.folder / "password").write_text("open sesame\n")
        self.kubectl("create", "secret", "generic", "password", "--from-file=password")
        self.values["password"] = "password"
        self.use_game("ledger", (LEDGER / "game.lua").read_text())
        invite = self.deploy()
        self.assertIn(invite, self.kubectl("logs", "deployment/world-gateway"))
        keys = self.kubectl("exec", "deployment/world-gateway", "--", "ls", "/keys")
        self.assertEqual(keys.split(), ["gateway.key", "model.pub", "tls.pem"])

        self.assert_refused(["bots", invite, "--count=1"], 1, "password")
        bots = ("--count=5", "--seconds=2", "--json", "--password-file=password")
        self.assert_bots_played(self.tickfield("bots", invite, *bots), 5)

        self.assertEqual(self.restore(self.back_up("first")), invite)
        self.assertEqual(len(self.admin("players")), 5)

    def test_a_game_with_regions(self):
        script = (SHIRES / "game.lua").read_text()
        self.use_game("shires", script)
        self.values["regions"] = ["north", "south"]
        invite = self.deploy()
        self.assertEqual(len(self.get("pvc")["items"]), 4)

        bots = self.tickfield("bots", invite, "--count=20", "--seconds=10", "--json")
        self.assert_bots_played(bots, 20)
        crossed = [each["state"].get("crossed") for each in self.admin("dump")["objects"]]
        self.assertEqual(sum(bool(count) for count in crossed), 20, crossed)

        counters = [Counter(self, invite, name) for name in ("Ada", "Bob", "Cyd")]
        self.tour(counters)
        self.delete_model(1)
        self.tour(counters)
        self.delete_model(0, "--grace-period=0", "--force")
        self.tour(counters)
        self.back_up("first")
        self.tour(counters)

        # The new game moves a field to a new region.
        before = self.pods()
        self.use_game("counties", script.replace("Shires", "Counties").replace("south", "east"))
        self.values["regions"].append("east")
        self.assertEqual(self.deploy(), invite)
        wait_for("the new game", lambda: self.admin("status")["title"] == "Counties")
        wait_for("every old pod to end", lambda: not before.keys() & self.pods().keys())
        self.tour(counters)

        # Players who are under way during the backup are in it once.
        backup = self.back_up("second")
        for counter in counters:
            counter.settle(lambda: self.admin("dump"))
        for ordinal, region in enumerate(["default", *self.values["regions"]]):
            self.in_pod(ordinal, "tickfield", "replay", "/data", f"--region={region}", "--verify")
        self.in_pod(0, "tickfield", "replay", f"/backups/{backup}", "--verify")
        for pod in self.pods().values():
            self.assertEqual(pod["status"]["containerStatuses"][0]["restartCount"], 0)

        self.values["regions"].reverse()
        self.assertIn("add to the end of regions", self.try_to_deploy().stderr)
        self.values["regions"].reverse()

        self.assertEqual(self.restore(backup), invite)
        self.assertEqual(
            sum(each["kind"] == "player" for each in self.admin("dump")["objects"]), 23
        )
        self.tour([Counter(self, invite, "Dee")])


if __name__ == "__main__":
    unittest.main()
