"""The organiser's routes. Every one of them needs the study's secret."""

import asyncio
import io
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Annotated

import fastapi
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse

from ..._core.errors import SparringError
from ...study.export import export_study
from ...study.folder import Study
from ...study.replays import replay_text, rounds_of
from ...study.store.database import Database, scrub
from ...study.store.matches import MatchKey
from ...study.store.uploads import storable
from ...study.store.visits import delete_visit, reissue_token, update_visit
from .matches import Matches
from .overview import overview
from .requests import bearer, is_same_secret, json_body
from .service import Service

Number = Annotated[int, fastapi.Path(ge=0, lt=2**53)]


class WrongSecretError(SparringError):
    def __init__(self) -> None:
        super().__init__("This needs the study's secret. Use the link that the server printed.")


def organiser_routes(service: Service, matches: Matches, public_url: str | None) -> APIRouter:
    async def require_secret(request: Request) -> None:
        if not is_same_secret(bearer(request), service.secret):
            raise WrongSecretError

    routes = APIRouter(prefix="/api/organiser", dependencies=[Depends(require_secret)])
    study = service.study
    links = {"public_url": public_url, "pilot_key": service.pilot_key, "rehearsal": study.rehearsal}

    @routes.get("/overview")
    async def show() -> Response:
        return await service.reading(
            lambda db: JSONResponse(overview(db, study.design, time.time()) | links)
        )

    @routes.get("/export")
    async def export() -> Response:
        return Response(
            await asyncio.to_thread(_zipped_export, study), media_type="application/zip"
        )

    @routes.post("/visits/{number}/exclusion")
    async def exclude(number: Number, request: Request) -> Response:
        """A reason of null counts the participant again."""
        body = await json_body(request)
        reason = storable(body["reason"].text(500)).strip() if "reason" in body else None
        if reason == "":
            raise SparringError("An exclusion needs a reason. It is shown in the report.")
        await service.at_desk(lambda desk: update_visit(desk.db, number, exclusion=reason or ""))
        return JSONResponse({"stored": True})

    @routes.post("/visits/{number}/token")
    async def resume_token(number: Number) -> Response:
        return JSONResponse({"token": await service.at_desk(lambda d: reissue_token(d.db, number))})

    @routes.delete("/visits/{number}")
    async def delete(number: Number) -> Response:
        await service.at_desk(lambda desk: delete_visit(desk.db, number))
        matches.drop_visit(number)
        await asyncio.wrap_future(service.writer.submit(scrub, alone=True))
        return JSONResponse({"deleted": True})

    @routes.get("/visits/{number}/replays/{position}/{round_number}")
    async def replay(number: Number, position: Number, round_number: Number) -> Response:
        key = MatchKey(number, position)
        return await service.reading(lambda db: _replay(db, key, round_number))

    return routes


def _replay(db: Database, key: MatchKey, round_number: int) -> Response:
    rounds = list(rounds_of(db, key))
    if not 1 <= round_number <= len(rounds):
        raise SparringError(f"That match has no round {round_number} on record.")
    text = replay_text(rounds[round_number - 1])
    return Response(text, media_type="application/json", headers={"x-rounds": str(len(rounds))})


def _zipped_export(study: Study) -> bytes:
    packed = io.BytesIO()
    with (
        tempfile.TemporaryDirectory(prefix=".export-", dir=study.folder) as scratch,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for path in export_study(study, Path(scratch)):
            archive.write(path, path.name)
    return packed.getvalue()
