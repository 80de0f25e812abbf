#!/usr/bin/python3
"""Checks what keeps the C sources easy to find one's way in, and that each check can fail."""

import graphlib
import itertools
import os
import re
import unittest
from collections import defaultdict
from pathlib import Path, PurePath

SOURCE = Path(os.environ["TICKFIELD_SOURCE"])
TYPE = re.compile(
    r"^\} (\w+_t);"  # the end of a struct, union or enum
    r"|^typedef (?!struct \w+ \w+;)[^;(]*(?:VECTOR\([^;]*\))? \*?(\w+_t)(?:;|\()",
    re.M,
)
INCLUDE = re.compile(r'^#include "(.+)"', re.M)
FOLDER_TABLE = re.compile(r"^\| (?:Folder|In `(\S+)`) \| Holds \|\n((?:\|.*\n)+)", re.M)


def read_sources():
    folders = [each for each in SOURCE.iterdir() if not each.name.startswith(("build", "."))]
    paths = [path for folder in folders for path in folder.rglob("*.[ch]")]
    return {str(path.relative_to(SOURCE)): path.read_text() for path in paths}


def doubled_types(sources):
    homes = defaultdict(set)
    for path, text in sources.items():
        for match in TYPE.finditer(text):
            homes[match[1] or match[2]].add(path)
    return {name: sorted(paths) for name, paths in homes.items() if len(paths) > 1}


def cycle(sources, unit_of):
    """Units that include each other in a circle, or None. A unit of None is left out."""
    uses = defaultdict(set)
    for path, text in sources.items():
        for included in INCLUDE.findall(text):
            user, used = unit_of(path), unit_of(included)
            if user and used and user != used and included in sources:
                uses[user].add(used)
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def inner_folder_of(path):
    """Such as model/world/settle. The files beside those folders both use and serve them."""
    parts = PurePath(path).parent.parts
    return "/".join(parts) if len(parts) == 3 else None


def folder_tables():
    """The folders of each table in the design's tree, in its order."""
    design = (SOURCE / "docs/architecture.md").read_text()
    for parent, rows in FOLDER_TABLE.findall(design):
        first_cells = "".join(row.split("|")[1] for row in rows.splitlines())
        yield [parent + folder for folder in re.findall(r"`(\w+/)`", first_cells)]


def uses_of_later_folders(sources):
    pairs = [pair for table in folder_tables() for pair in itertools.combinations(table, 2)]
    return {
        (str(PurePath(path).parent), str(PurePath(included).parent))
        for path, text in sources.items()
        for earlier, later in pairs
        if path.startswith(earlier)
        for included in INCLUDE.findall(text)
        if included.startswith(later)
    }


def unexplained_headers(sources):
    return [path for path, text in sources.items() if path[-1] == "h" and text[:2] != "//"]


class Names(unittest.TestCase):
    sources = read_sources()

    def test_a_type_name_has_one_meaning(self):
        self.assertEqual(doubled_types(self.sources), {})
        forms = ["typedef struct {\n} x_t;", "typedef enum { A } x_t;", "typedef VECTOR(int) x_t;"]
        forms += ["typedef bool x_t(int a);"]
        offenders = {f"{i}.c": form for i, form in enumerate(forms)}
        self.assertEqual(doubled_types(offenders), {"x_t": sorted(offenders)})

    def test_includes_run_one_way_between_files_and_between_folders(self):
        upwards = {"model/world/store/store.h": '#include "model/world/settle/request.h"'}
        for unit_of in (str, inner_folder_of):
            self.assertIsNone(cycle(self.sources, unit_of))
            self.assertIsNotNone(cycle(self.sources | upwards, unit_of))

    def test_a_folder_uses_only_those_before_it_in_the_design(self):
        self.assertEqual(uses_of_later_folders(self.sources), {("model/picture", "ui/scenery")})
        for pair in (("base", "schema"), ("model/lua", "model/game"), ("ui/screen", "ui/web")):
            offender = {f"{pair[0]}/x.c": f'#include "{pair[1]}/y.h"'}
            self.assertEqual(uses_of_later_folders(offender), {pair})

    def test_each_header_begins_with_what_it_is_for(self):
        self.assertEqual(unexplained_headers(self.sources), [])
        self.assertEqual(unexplained_headers({"x.h": "#pragma once"}), ["x.h"])


if __name__ == "__main__":
    unittest.main()
