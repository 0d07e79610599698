"""Renders a replay as an animated GIF."""

import math
from collections.abc import Callable, Sequence

from PIL import Image

from .._core.errors import SparringError, require_integer, require_number
from .._core.fields import Field
from .._core.files import PathLike, writing
from .replay import Replay

Painter = Callable[[Field], Image.Image]

MAX_PIXELS = 400_000_000
"""Over all frames. Pillow holds each frame, at a byte a pixel, until the last is drawn."""

_SHORTEST_FRAME = 0.06
_LAST_FRAME_MS = 1500
_PALETTE_SAMPLES = 6


def write_gif(
    path: PathLike,
    replay: Replay,
    paint: Painter,
    *,
    start: float = 0,
    end: float | None = None,
    speed: float = 1,
    width: int | None = None,
    on_frame: Callable[[int, int], None] | None = None,
) -> int:
    """Writes the seconds from `start` to `end`, and returns the number of frames drawn.

    `on_frame` is told how many frames are done, and how many there are.
    """
    snapshots, frame_ms = _choose_frames(replay, start, end, speed)
    size = _frame_size(paint(snapshots[0]), width)
    if size[0] * size[1] * len(snapshots) > MAX_PIXELS:
        raise SparringError(
            f"{len(snapshots):,} frames of {size[0]} × {size[1]} pixels are too much for one GIF. "
            "Choose a part with --start and --end, or a higher --speed, or a smaller --width."
        )

    def draw(snapshot: Field) -> Image.Image:
        return paint(snapshot).convert("RGB").resize(size, Image.Resampling.LANCZOS)

    samples = snapshots[:: math.ceil(len(snapshots) / _PALETTE_SAMPLES)] + snapshots[-1:]
    palette = _shared_palette([draw(snapshot) for snapshot in samples])
    frames = []
    for snapshot in snapshots:
        frames.append(draw(snapshot).quantize(palette=palette, dither=Image.Dither.NONE))
        if on_frame:
            on_frame(len(frames), len(snapshots))
    durations = [frame_ms] * (len(frames) - 1) + [_LAST_FRAME_MS]
    with writing(path) as file:
        frames[0].save(
            file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
        )
    return len(frames)


def _choose_frames(
    replay: Replay, start: float, end: float | None, speed: float
) -> tuple[list[Field], int]:
    """The snapshots to draw, and the milliseconds that each is shown for."""
    require_number("--start", start, 0, round(replay.seconds, 2))
    require_number("--speed", speed, 0.1, 100)
    until = replay.seconds if end is None else require_number("--end", end, start)
    last = round(min(until, replay.seconds) / replay.tick_seconds)
    first = min(round(start / replay.tick_seconds), last)
    stride = math.ceil(_SHORTEST_FRAME * speed / replay.tick_seconds)
    wanted = {*range(first, last, stride), last}
    snapshots = [snapshot for index, snapshot in enumerate(replay.snapshots()) if index in wanted]
    hundredths = round(100 * stride * replay.tick_seconds / speed)
    return snapshots, 10 * hundredths


def _frame_size(picture: Image.Image, width: int | None) -> tuple[int, int]:
    if width is None:
        return picture.size
    require_integer("--width", width, 16, 2000)
    return width, max(1, round(picture.height * width / picture.width))


def _shared_palette(pictures: Sequence[Image.Image]) -> Image.Image:
    """One palette for all frames: colours do not flicker, and unchanged areas cost nothing."""
    width, height = pictures[0].size
    sheet = Image.new("RGB", (width, height * len(pictures)))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (0, height * index))
    return sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
