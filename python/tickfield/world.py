"""One world of a game."""

import ctypes
import json
import logging
import os
import signal
import threading
import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .library import SHARE, Agent, Bytes, Drawing, Error, File, Options, Status, c, call, encode

Game = str | os.PathLike[str]
Setting = bool | int | float | str
Settings = Mapping[str, Setting]

ENDLESS = 2**63 - 1
VALUE = np.dtype([("type", "i4"), ("size", "u4"), ("word", "i8")])  # a tf_value
FLOAT = 3  # its type TF_FLOAT
logger = logging.getLogger("tickfield")


def bundled_games() -> list[str]:
    return sorted(script.parent.name for script in SHARE.glob("games/*/game.lua"))


def find_game(game: Game) -> Path:
    """A folder here comes before a bundled game of the same name, as on the command line."""
    path = Path(game)
    if path.name == "game.lua":
        path = path.parent
    if (path / "game.lua").is_file():
        return path.absolute()
    if str(game) in bundled_games():
        return SHARE / "games" / game
    raise Error(f"{game}: no folder with a game.lua, nor one of: {', '.join(bundled_games())}")


def count(name: str, number: int) -> int:
    """ctypes would wrap a number that does not fit."""
    if not hasattr(number, "__index__") or not 0 <= number <= ENDLESS:
        raise Error(f"{name}: expected a whole number from 0 to {ENDLESS}, not {number!r}")
    return int(number)


def spell(name: str, value: Setting) -> bytes:
    if not name or "=" in name:
        raise Error(f"{name!r} cannot be the name of a setting")
    return encode(f"{name}={str(value).lower() if isinstance(value, bool | np.bool_) else value}")


def as_json(body: Mapping[str, Any]) -> str:
    def as_list(value: Any) -> Any:
        if not hasattr(value, "tolist"):  # as arrays and their numbers have
            raise TypeError(f"a message cannot hold a {type(value).__name__}")
        return value.tolist()

    try:
        return json.dumps(dict(body), default=as_list, allow_nan=False)
    except (TypeError, ValueError) as failure:
        raise Error(f"body: {failure}") from failure


def as_column(values: NDArray[np.void], default: object) -> NDArray[Any]:
    words = values["word"].copy()
    if (values["type"] == FLOAT).any():  # JSON has given a default of infinity or NaN as a string
        return words.view(np.float64)
    if isinstance(default, bool):
        return words.view(np.uint8)[:: words.itemsize].astype(bool)
    if isinstance(default, int | float):
        return words.view(np.dtype(type(default)))
    column = np.empty(len(values), object)
    for i, (address, size) in enumerate(zip(words.tolist(), values["size"].tolist(), strict=True)):
        text = ctypes.string_at(address, size).decode(errors="surrogateescape")
        column[i] = text if isinstance(default, str) else json.loads(text)
    return column


@dataclass(frozen=True, repr=False)
class Picture:
    """A field as a PNG, which a notebook shows."""

    png: bytes

    def _repr_png_(self) -> bytes:
        return self.png

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_bytes(self.png)


class World:
    """A game's world at tick 0. One thread at a time may use it.

    `game` is a folder or the name of a bundled game. With `record`, it keeps its history for
    `save`. What scripts print goes to the logger "tickfield".
    """

    def __init__(
        self, game: Game, seed: int = 1, settings: Settings | None = None, record: bool = False
    ) -> None:
        folder, share = os.fsencode(find_game(game)), os.fsencode(SHARE)
        options = Options(folder=folder, share=share, seed=count("seed", seed), record=record)
        self._open(options, [spell(*setting) for setting in (settings or {}).items()])

    def _open(self, options: Options, settings: list[bytes]) -> None:
        options.settings = (ctypes.c_char_p * len(settings))(*settings)
        options.setting_count = len(settings)
        self._adopt(call(c.tf_sim_open, options), settings, options.record)
        self._log()

    def _adopt(self, sim: int, settings: list[bytes], record: bool) -> None:
        self._sim, self._settings, self._record = sim, settings, record
        # At exit another thread may still be running it, and the system takes its memory anyway.
        weakref.finalize(self, c.tf_sim_close, ctypes.c_void_p(sim)).atexit = False

    def _log(self) -> None:
        if printed := c.tf_sim_take_log(self._sim):
            for line in printed.decode(errors="replace").splitlines():
                logger.warning("%s", line)

    def _get(self, function: Callable[..., Any], *arguments: Any) -> Bytes:
        result = Bytes()
        call(function, self._sim, *arguments, result)
        return result

    def _status(self) -> Status:
        status = Status()
        call(c.tf_sim_get_status, self._sim, status)
        return status

    def __repr__(self) -> str:
        return f"<World of {self.description['title']}>"

    # ---- Running

    def _advance(self, function: Callable[..., Any], ticks: int) -> None:
        is_main = threading.current_thread() is threading.main_thread()
        try:
            if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                call(c.tf_python_run, function, self._sim, count("ticks", ticks))
            else:
                call(function, self._sim, count("ticks", ticks))
        finally:
            self._log()

    def step(self, n: int = 1) -> None:
        """Runs n ticks, even past the end of an episode.

        Ctrl-C stops it after a whole tick. A second one abandons that tick too, and the world must
        then be reset.
        """
        self._advance(c.tf_sim_step, n)

    def run(self, ticks: int | None = None) -> None:
        """Runs until the episode is over, or for at most so many ticks."""
        if ticks is None and not self.description["has_episode"]:
            raise Error("the game has no episode, so say how many ticks to run")
        self._advance(c.tf_sim_run, ENDLESS if ticks is None else ticks)

    def reset(self, seed: int) -> None:
        """Begins again at tick 0, without loading the game."""
        call(c.tf_sim_reset, self._sim, count("seed", seed))
        self._log()

    def send(self, receiver: int, type: str, body: Mapping[str, Any] | None = None) -> None:
        """Mails an object, which reads it in the next tick."""
        text = as_json(body or {})
        call(c.tf_sim_send, self._sim, count("receiver", receiver), encode(type), encode(text))

    # ---- Looking

    @cached_property
    def description(self) -> dict[str, Any]:
        """What the game declares: its title, settings, kinds, fields, measures and agents."""
        return dict(json.loads(call(c.tf_sim_describe, self._sim)))

    @property
    def settings(self) -> dict[str, Setting]:
        """The value of each that the game declares."""
        return dict(self.description["settings"] or {})

    @property
    def seed(self) -> int:
        return int(self._status().seed)

    @property
    def tick(self) -> int:
        return int(self._status().tick)

    @property
    def hash(self) -> str:
        return f"{self._status().hash:016x}"

    @property
    def done(self) -> bool:
        """Whether the episode is over."""
        return bool(self._status().episode)

    def _figures(self) -> list[float]:
        values = np.empty(len(self.description["kinds"]) + len(self.description["measures"]))
        call(c.tf_sim_measure, self._sim, values.ctypes.data)
        return list(values.tolist())

    @property
    def population(self) -> dict[str, int]:
        return dict(zip(self.description["kinds"], map(int, self._figures()), strict=False))

    @property
    def measures(self) -> dict[str, float]:
        """One that has no value, such as a mean of no objects, is NaN."""
        values = self._figures()[len(self.description["kinds"]) :]
        return dict(zip(self.description["measures"], values, strict=True))

    def objects(self, kind: str) -> dict[str, NDArray[Any]]:
        """Copies of the columns id, field, holder, x and y, and of all state, in order of ids."""
        defaults = dict.fromkeys(["id", "field", "holder", "x", "y"], 0)
        defaults |= self.description["kinds"].get(kind, {})
        return {name: self._column(kind, name, default) for name, default in defaults.items()}

    def _column(self, kind: str, name: str, default: object) -> NDArray[Any]:
        values = self._get(c.tf_sim_column, encode(kind), encode(name))
        return as_column(np.frombuffer(values.copy(), VALUE), default)

    def agents(self) -> list[tuple[str, int]]:
        """The kind and id of each agent that the episode began with, in the order of all arrays."""
        return [(each.kind.decode(), each.id) for each in self._get(c.tf_sim_agents).items(Agent)]

    @property
    def fields(self) -> dict[str, int]:
        """The id of each declared field that is no template, as the column `field` has it."""
        ids, found = {}, ctypes.c_uint64()
        for name in self.description["fields"]:
            call(c.tf_sim_find_field, self._sim, encode(name), found)
            if found.value:
                ids[name] = found.value
        return ids

    def map_walls(self, field: str) -> NDArray[np.bool_]:
        """Where a field's map has walls before a game changes any, by y and then x."""
        walls = np.frombuffer(self._get(c.tf_sim_map_walls, encode(field)).copy(), np.uint8)
        size = self.description["fields"][field]
        return walls.astype(bool).reshape(size["height"], size["width"])

    def _draw(self, field: str | None, as_png: bool) -> Drawing:
        drawing = Drawing()
        call(c.tf_sim_draw, self._sim, None if field is None else encode(field), as_png, drawing)
        return drawing

    def picture(self, field: str | None = None) -> Picture:
        """By default of the field where players start, or else of the first with a grid."""
        return Picture(self._draw(field, as_png=True).png.copy())

    def pixels(self, field: str | None = None) -> NDArray[np.uint8]:
        """The same as rows of red, green and blue."""
        drawing = self._draw(field, as_png=False)
        words = np.frombuffer(drawing.pixels.copy(), np.uint32).reshape(drawing.height, -1)
        return np.stack([(words >> shift).astype(np.uint8) for shift in (16, 8, 0)], axis=-1)

    def _repr_png_(self) -> bytes | None:
        has_grid = any(field["width"] for field in self.description["fields"].values())
        return self.picture().png if has_grid else None

    # ---- Keeping

    def clone(self) -> "World":
        """A world with the same future. The two share the loaded game, so threads take turns."""
        twin = object.__new__(type(self))
        twin._adopt(call(c.tf_sim_clone, self._sim), self._settings, self._record)
        return twin

    __copy__ = clone

    def __getstate__(self) -> dict[str, Any]:
        """The game's files go too, so another machine needs only this package."""
        listed = self._get(c.tf_sim_files).items(File)
        return {
            "files": {file.path: file.contents.copy() for file in listed},
            "settings": self._settings,
            "snapshot": self._get(c.tf_sim_snapshot).copy(),
            "record": self._record,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        files = [File(path, Bytes.borrowing(data)) for path, data in state["files"].items()]
        options = Options(
            files=(File * len(files))(*files),
            file_count=len(files),
            snapshot=Bytes.borrowing(state["snapshot"]),
            record=state["record"],
        )
        self._open(options, state["settings"])

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Makes a data folder for `tickfield replay`, `why` and `serve`.

        With `record` it holds every tick since the last reset, and otherwise only the present.
        """
        call(c.tf_sim_save, self._sim, encode(os.fspath(folder)))
