"""A run for each seed and each combination of settings, as `tickfield sweep` does."""

import itertools
import os
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

from .library import Error
from .world import ENDLESS, Game, Setting, World, count

Grid = Mapping[str, Setting | Iterable[Setting]]
Row = dict[str, Any]

TICKS_AT_ONCE = 16  # between two looks at whether the sweep has been given up


def combinations(grid: Grid | None) -> list[dict[str, Setting]]:
    axes = {
        name: [values] if isinstance(values, str) or not isinstance(values, Iterable) else values
        for name, values in (grid or {}).items()
    }
    return [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]


def list_seeds(seeds: int | Iterable[int]) -> list[int]:
    return list(seeds if isinstance(seeds, Iterable) else range(1, seeds + 1))


def row_of(world: World) -> Row:
    place = {"seed": world.seed, "tick": world.tick, "hash": world.hash}
    return place | world.population | world.measures


def sweep(
    game: Game,
    settings: Grid | None = None,
    seeds: int | Iterable[int] = 1,
    ticks: int | None = None,
    jobs: int | None = None,
) -> list[Row]:
    """Runs on threads, and gives the rows that `tickfield sweep` would write. pandas takes them."""
    given_up = Event()
    last_tick = ENDLESS if ticks is None else count("ticks", ticks)

    def run(seed: int, chosen: dict[str, Setting]) -> Row:
        world = World(game, seed, chosen)
        if ticks is None and not world.description["has_episode"]:
            raise Error("the game has no episode, so say how many ticks to run")
        while world.tick < last_tick and not world.done and not given_up.is_set():
            world.run(min(TICKS_AT_ONCE, last_tick - world.tick))
        return chosen | row_of(world)

    plan = itertools.product(list_seeds(seeds), combinations(settings))
    pool = ThreadPoolExecutor(jobs or len(os.sched_getaffinity(0)), "tickfield")
    try:
        return list(pool.map(lambda each: run(*each), plan))
    finally:
        given_up.set()
        pool.shutdown(cancel_futures=True)
