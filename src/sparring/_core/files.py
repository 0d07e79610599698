"""Reads text as people save it, and writes files whole or not at all."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from .errors import SparringError

PathLike = str | os.PathLike[str]
MEGABYTE = 1 << 20

# UTF-32's mark begins with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def guess_encoding(head: bytes, *, whole: bool = False) -> str:
    """The encoding of a file that begins with `head`, or is the `whole` of it."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    sample = head[:400]
    if sample[1::2].count(0) > len(sample) / 4:
        return "utf-16-le"
    if sample[0::2].count(0) > len(sample) / 4:
        return "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head, final=whole)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode_text(data: bytes, source: str) -> str:
    """`data` as text with plain line ends."""
    try:
        text = data.decode(guess_encoding(data, whole=True))
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise SparringError(f"{source}: this is not a text file. Save it as plain text (UTF-8).")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def reading(path: PathLike) -> Iterator[BinaryIO]:
    """Opens a file, with a clear error if that fails."""
    try:
        file = Path(path).open("rb")  # noqa: SIM115 - closed below, outside this error handling
    except FileNotFoundError:
        raise SparringError(f"{path}: no such file. Check the path.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SparringError(f"{path}: cannot be read ({cause}). Name a readable file.") from None
    with file:
        yield file


def read_text(path: PathLike, *, max_bytes: int = MEGABYTE) -> str:
    with reading(path) as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise SparringError(
            f"{path}: larger than the limit of {max_bytes / MEGABYTE:g} MB for this kind of file. "
            "Check that it is the right file."
        )
    return decode_text(data, str(path))


def parse_toml(text: str, source: str) -> dict[str, Any]:
    import tomllib  # slow to import, and a game that loads a save never needs it

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        curly = any(quote in text for quote in "\u201c\u201d")
        mend = 'Use straight quotes (") around text.' if curly else "Correct the text there."
        raise SparringError(f"{source}: not valid TOML: {error}. {mend}") from None


def check_writable(path: PathLike) -> None:
    """Fails now, so that long work is not lost to a mistyped output path."""
    target = Path(path).absolute()
    folder = next(parent for parent in target.parents if parent.exists())
    if target.is_dir():
        raise SparringError(f"{path}: this is a folder. Name a file to write.")
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise SparringError(f"{path}: cannot write in {folder}. Choose another place.")


@contextmanager
def writing(path: PathLike) -> Iterator[BinaryIO]:
    """Opens a file that replaces `path` only once it is complete and on disk."""
    target = Path(path).resolve()
    draft = target.parent / f".{target.name}.{os.urandom(4).hex()}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise SparringError(
            f"{path}: cannot be written ({error.strerror}). Choose another place."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: PathLike, text: str) -> None:
    with writing(path) as file:
        file.write(text.encode(errors="replace"))
