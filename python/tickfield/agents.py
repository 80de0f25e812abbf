"""The agents of some worlds, as arrays that the engine fills."""

import ctypes
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from .library import Batch, Error, Failure, c, call, exception_of
from .world import World

Floats: TypeAlias = NDArray[np.float32]
Observation: TypeAlias = Floats | dict[str, Floats]
Policy = Callable[[Any], ArrayLike]


def observation_shapes(declared: dict[str, Any]) -> dict[str, tuple[int, ...]]:
    side = declared["window"]
    return {"cells": (side, side, len(declared["channels"])), "state": (len(declared["state"]),)}


def as_observation(cells: Floats, state: Floats) -> Observation:
    """Whichever the game declares, or a dict if it declares both."""
    if cells.shape[-1] and state.shape[-1]:
        return {"cells": cells, "state": state}
    return cells if cells.shape[-1] else state


def observation_space(declared: dict[str, Any]) -> spaces.Space[Any]:
    boxes = {
        name: spaces.Box(-np.inf, np.inf, shape, np.float32)
        for name, shape in observation_shapes(declared).items()
        if shape[-1]
    }
    return spaces.Dict(list(boxes.items())) if len(boxes) > 1 else boxes.popitem()[1]


def action_space(declared: dict[str, Any]) -> spaces.Space[Any]:
    return spaces.Discrete(len(declared["actions"]) + 1)


def address_of(array: Floats) -> int:
    """Faster than `array.ctypes.data`, but not for an empty array."""
    return ctypes.addressof(ctypes.c_char.from_buffer(array))


class Agents:
    """Each array goes by world and then by agent. A thread that is free takes the next world."""

    def __init__(
        self,
        worlds: Sequence[World],
        threads: int = 1,
        seed_step: int = 0,
        kinds: Sequence[str] = (),
    ) -> None:
        self.worlds = list(worlds)
        self.kinds = list(kinds) or [kind for kind, _ in worlds[0].agents()]
        if not self.kinds:
            raise Error("this world has no agents: objects of a kind in the game's `agents`")
        numbers = Counter[str]()
        self.names = []
        for kind in self.kinds:
            self.names.append(f"{kind}_{numbers[kind]}")
            numbers[kind] += 1
        self.declared: dict[str, Any] = worlds[0].description["agents"][self.kinds[0]]

        shape, shapes = (len(worlds), len(self.kinds)), observation_shapes(self.declared)
        self.actions = np.zeros(shape, np.int64)
        self.cells = np.zeros(shape + shapes["cells"], np.float32)
        self.state = np.zeros(shape + shapes["state"], np.float32)
        self.rewards = np.zeros(shape, np.float32)
        self.terminated = np.zeros(shape, bool)
        self.truncated = np.zeros(shape, bool)

        self._seed_step = seed_step
        self._observed = [name for name in shapes if shapes[name][-1]]
        self._threads = min(threads, len(worlds))
        self._look, self._step = self._batch(acts=False), self._batch(acts=True)
        self._failure = Failure()
        self._pool = ThreadPoolExecutor(max(1, threads - 1), "tickfield")

    def __reduce__(self) -> tuple[Any, ...]:
        """The batches hold addresses, so they are made anew.

        A pickled world lists only the agents that it has then. If some have come or gone, the copy
        must be reset before it steps.
        """
        return Agents, (self.worlds, self._threads, self._seed_step, self.kinds)

    def _batch(self, acts: bool) -> Batch:
        arrays = ["cells", "state", "rewards", "terminated", "truncated"] + ["actions"] * acts
        return Batch(
            sims=(ctypes.c_void_p * len(self.worlds))(*(world._sim for world in self.worlds)),
            sim_count=len(self.worlds),
            agent_count=len(self.kinds),
            seed_step=self._seed_step,
            **{name: getattr(self, name).ctypes.data for name in arrays},
        )

    def _act(self, batch: Batch) -> None:
        """As a method, it keeps the worlds and the arrays alive while a thread is in C."""
        call(c.tf_sim_act, batch)

    def _act_on_threads(self, batch: Batch) -> None:
        batch = Batch.from_buffer_copy(batch)  # a thread may outlast an interrupted call
        batch.taken = ctypes.pointer(ctypes.c_size_t())
        others = [self._pool.submit(self._act, batch) for _ in range(self._threads - 1)]
        try:
            self._act(batch)
        finally:
            wait(others)
        for other in others:
            other.result()

    def _run(self, batch: Batch) -> None:
        if self._threads == 1:
            if not c.tf_sim_act(batch, self._failure):  # as `call`, with less to do
                raise exception_of(self._failure)
        else:
            self._act_on_threads(batch)
        for world in self.worlds:
            world._log()

    def renew_observations(self) -> None:
        """Leaves the last ones to whoever holds them, which is cheaper than a copy."""
        for name in self._observed:
            array = np.empty_like(getattr(self, name))
            setattr(self, name, array)
            for batch in (self._look, self._step):
                setattr(batch, name, address_of(array))

    def reset(self, seed: int) -> None:
        """World i begins again with seed + i."""
        for i, world in enumerate(self.worlds):
            world.reset(seed + i)
        self._run(self._look)

    def step(self, actions: ArrayLike) -> None:
        given = np.asarray(actions)
        if given.shape != (shape := self.actions.shape):
            if given.size != self.actions.size:
                raise Error(f"expected actions of shape {shape}, not {given.shape}")
            given = given.reshape(shape)
        if given.dtype.kind not in "iu":
            raise Error(f"an action is a whole number from 0 to {len(self.declared['actions'])}")
        self.actions[...] = given
        self._run(self._step)

    def close(self) -> None:
        self._pool.shutdown()


def rollout(world: World, policy: Policy, seed: int) -> Floats:
    """Plays one episode, and returns the sum of each agent's rewards.

    The policy gets the observations of all agents in one array, and gives their actions.
    """
    if not world.description["has_episode"]:
        raise Error("the game has no episode, so a rollout might never end")
    agents = Agents([world])
    agents.reset(seed)
    returns = np.zeros_like(agents.rewards[0])
    while not (agents.terminated | agents.truncated).all():
        agents.step(policy(as_observation(agents.cells[0], agents.state[0])))
        returns += agents.rewards[0]
    return returns
