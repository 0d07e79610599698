"""What every route of a study does with a request: its size, its rate and its bearer."""

import secrets
import time
from collections import OrderedDict

from fastapi import Request

from ..._core.errors import SparringError
from ..._core.fields import Field
from ..._core.files import decode_text
from ..._core.formats import parse_json
from ..serving import read_body

MAX_BODY_BYTES = 1 << 20

_SENDERS_REMEMBERED = 10_000


class TooFastError(SparringError):
    """The sender should wait a moment, and send the same again."""


class RateLimit:
    """Lets each sender make `burst` requests at once, and `per_second` in the long run.

    Senders are told apart by token or code, never by address.
    """

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._allowances: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, sender: str = "") -> None:
        now = time.monotonic()
        left, then = self._allowances.pop(sender, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        self._allowances[sender] = (left - 1 if left >= 1 else left, now)
        if len(self._allowances) > _SENDERS_REMEMBERED:
            self._allowances.popitem(last=False)
        if left < 1:
            raise TooFastError(
                f"More than {self._per_second:g} requests a second. Wait, and send this again."
            )


async def json_body(request: Request) -> Field:
    text = decode_text(await read_body(request, MAX_BODY_BYTES), "The request")
    return Field(parse_json(text, "The request"), "The request")


def bearer(request: Request) -> str:
    """A participant's token, or the organiser's secret."""
    return request.headers.get("sparring-token", "")[:200]


def is_same_secret(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
