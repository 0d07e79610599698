"""The organiser's routes. Every one of them needs the study's secret.

In the organiser's link the secret follows a #, so it reaches no proxy's log.
"""

import asyncio
import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Annotated, TypeVar

import fastapi
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse

from ..._core.errors import SparringError
from ...study.export import zipped_export
from ...study.play import set_exclusion
from ...study.replays import read_replay
from ...study.store.copies import delete_everywhere
from ...study.store.erasure import is_erased
from ...study.store.matches import MatchKey
from ...study.store.uploads import storable
from ...study.store.visits import reissue_token
from .matches import Matches
from .overview import overview
from .requests import bearer, is_same_secret, json_body
from .service import Service, UnavailableError

T = TypeVar("T")
Number = Annotated[int, fastapi.Path(ge=0, lt=2**53)]

_ERASURE_PATIENCE_SECONDS = 5.0


class WrongSecretError(SparringError):
    def __init__(self) -> None:
        super().__init__("This needs the study's secret. Use the link that the server printed.")


def organiser_routes(service: Service, matches: Matches, public_url: str | None) -> APIRouter:
    async def require_secret(request: Request) -> None:
        if not is_same_secret(bearer(request), service.secret):
            raise WrongSecretError

    routes = APIRouter(prefix="/api/organiser", dependencies=[Depends(require_secret)])
    study = service.study
    links = {"public_url": public_url, "pilot_key": service.pilot_key}

    @routes.get("/overview")
    async def show() -> Response:
        extras = links | {"erasure_obstacle": service.eraser.obstacle}
        return await service.reading(
            lambda db: JSONResponse(overview(db, study, time.time()) | extras)
        )

    @routes.get("/export")
    async def export() -> Response:
        packed = await _in_another_process(partial(zipped_export, study))
        return Response(packed, media_type="application/zip")

    @routes.post("/visits/{number}/exclusion")
    async def exclude(number: Number, request: Request) -> Response:
        """A reason of null counts the participant again."""
        body = await json_body(request)
        reason = storable(body["reason"].text(500)).strip() if "reason" in body else None
        if reason == "":
            raise SparringError("An exclusion needs a reason. It is shown in the report.")
        await service.at_desk(lambda desk: set_exclusion(desk, number, reason or ""))
        return JSONResponse({"stored": True})

    @routes.post("/visits/{number}/token")
    async def resume_token(number: Number) -> Response:
        return JSONResponse({"token": await service.at_desk(lambda d: reissue_token(d.db, number))})

    @routes.delete("/visits/{number}")
    async def delete(number: Number) -> Response:
        return await _delete(service, matches, number)

    @routes.get("/visits/{number}/replays/{position}/{round_number}")
    async def replay(number: Number, position: Number, round_number: Number) -> Response:
        key = MatchKey(number, position)
        work = partial(read_replay, study.database, key, round_number)
        text, rounds = await _in_another_process(work)
        return Response(text, media_type="application/json", headers={"x-rounds": str(rounds)})

    return routes


async def _delete(service: Service, matches: Matches, number: int) -> Response:
    """202 says that the rows are gone, but their traces are not yet."""
    try:
        await service.at_desk(lambda desk: delete_everywhere(desk.db, number))
    except UnavailableError:
        refusal = "Nothing was deleted: the database cannot be written. Is the disk full?"
        return JSONResponse({"error": refusal}, 503)
    matches.drop_visit(number)
    service.eraser.wake()
    deadline = time.monotonic() + _ERASURE_PATIENCE_SECONDS
    while not await asyncio.wrap_future(service.writer.submit(is_erased, alone=True)):
        if time.monotonic() > deadline:
            return JSONResponse({"deleted": False, "erasing": True}, 202)
        await asyncio.sleep(0.05)
    return JSONResponse({"deleted": True})


async def _in_another_process(work: Callable[[], T]) -> T:
    """Seconds of Python in a thread would take turns with the ticks of every match."""

    def wait() -> T:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            return pool.submit(work).result()

    return await asyncio.to_thread(wait)
