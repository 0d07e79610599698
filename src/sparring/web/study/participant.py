"""The routes that participants' pages and outside builds call. Each is safe to repeat.

No route takes a participant's number: the token alone says whose data is meant.
"""

from collections.abc import Callable
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse

from ..._core.errors import SparringError
from ..._core.fields import Field
from ...study.phases import POSITIONS, Desk
from ...study.play import (
    Turn,
    current_turn,
    give_up_match,
    leave_match,
    start_match,
    store_build_events,
    store_progress,
)
from ...study.store.matches import MatchKey, match_with_code
from ...study.store.plan import is_full
from ...study.store.signs import note_sign
from ...study.store.uploads import storable
from ...study.store.visits import OutOfTurnError, Visit, get_visit
from .hosts import Hosts
from .requests import RateLimit, bearer, is_same_secret, json_body
from .service import Service, UnavailableError, log
from .views import download_name, visit_view, welcome_view

EVENTS_PATH = "/api/events"

Action = Callable[[Desk, Visit, Field], Visit | None]
"""Returns the visit if the page is to be shown where it now stands."""


def participant_routes(service: Service, hosts: Hosts) -> APIRouter:
    routes = APIRouter()
    arrivals = RateLimit(per_second=10, burst=1000)
    requests = RateLimit(per_second=20, burst=200)
    full = partial(is_full, design=service.study.design, rehearsal=service.study.rehearsal)

    @routes.get("/api/study")
    async def study() -> Response:
        return JSONResponse(welcome_view(service) | {"full": await service.reading(full)})

    @routes.post("/api/consent")
    async def consent(request: Request) -> Response:
        arrivals.spend()
        token, body = bearer(request), await json_body(request)
        recruiter_id = body.get("recruiter_id", "").text(200)
        pilot_key = body.get("pilot", "").text(200)
        if pilot_key and not is_same_secret(pilot_key, service.pilot_key):
            raise SparringError("This pilot link is not valid. Ask the organiser for it again.")

        def begin(desk: Desk) -> Response:
            visit = desk.consent(token, recruiter_id, pilot=bool(pilot_key), full=full(desk.db))
            return JSONResponse(visit_view(desk, visit))

        return await service.at_desk(begin)

    @routes.post("/api/host")
    async def host(request: Request) -> Response:
        """Gives no cause, since that may name a version."""
        token = bearer(request)
        requests.spend(token)
        turn = await service.at_desk(lambda desk: current_turn(desk, desk.identify(token)))
        return JSONResponse((await hosts.ask(turn.version, str(request.base_url)))._asdict())

    def add_action(path: str, action: Action) -> None:
        @routes.post(path)
        async def act(request: Request) -> Response:
            token = bearer(request)
            requests.spend(token)
            body = await json_body(request)
            recruiter_id = body.get("recruiter_id", "").text(200)

            def work(desk: Desk) -> Response:
                visit = action(desk, desk.identify(token, recruiter_id), body)
                return JSONResponse(visit_view(desk, visit) if visit else {"stored": True})

            return await service.at_desk(work)

    add_action("/api/visit", lambda _desk, visit, _body: visit)
    add_action("/api/answers", Desk.answer)
    add_action("/api/advance", _advance)
    add_action("/api/start", _start)
    add_action("/api/progress", store_progress)
    return routes


def _advance(desk: Desk, visit: Visit, body: Field) -> Visit:
    leaving = body["leaving"].text()
    if visit.phase == leaving and leaving in POSITIONS:
        if body.get("gave_up", False).flag():
            return give_up_match(desk, visit)
        ended, ran = (body.get(key, False).flag() for key in ("game_ended", "ran"))
        return leave_match(desk, visit, game_ended=ended, ran=ran)
    if "answers" in body:
        return desk.hand_in(visit, leaving, body)
    return desk.advance(visit, leaving)


def _start(desk: Desk, visit: Visit, body: Field) -> Visit:
    if current_turn(desk, visit).version.kind == "game":
        raise OutOfTurnError("The server starts this game itself.")
    key = MatchKey(visit.number, body["position"].integer(0, 2))
    start_match(desk, key, storable(body["run"].text(64)), body["round_trip_ms"].number(0, 1e7))
    return visit


def build_routes(service: Service) -> APIRouter:
    """A build has no token. It knows only its match's code, with which nothing can be read.

    A reply of 200 means that the events are on disk. After 429 or 503 the build should send the
    same again. 400 (invalid), 404 (an unknown code) and 409 (a number that was used for other
    contents, or too late) are final, and their `error` says why.
    """
    routes = APIRouter()
    requests = RateLimit(per_second=20, burst=200)

    @routes.post(EVENTS_PATH)
    async def events(request: Request) -> Response:
        body = await json_body(request)
        requests.spend(body["code"].text(40))
        return JSONResponse(await service.at_desk(lambda desk: store_build_events(desk, body)))

    @routes.api_route("/api/download/{code}", methods=["GET", "HEAD"])
    async def download(code: str) -> Response:
        requests.spend(code[:40])
        match, version, _ = await service.at_desk(lambda desk: _build_with_code(desk, code))
        if version.url:
            return RedirectResponse(version.url)
        try:
            service.games.require_unchanged(version)
        except SparringError as error:
            log.error("Error: %s", error)
            raise UnavailableError from None
        name = download_name(version, match.position)
        return FileResponse(service.study.folder / version.file, filename=name)

    return routes


def _build_with_code(desk: Desk, code: str) -> Turn:
    match = match_with_code(desk.db, code)
    turn = current_turn(desk, desk.touch(get_visit(desk.db, match.visit)))
    if turn.match.key != match.key or turn.version.kind != "build":
        raise OutOfTurnError("This download is not for the game that is being played now.")
    note_sign(desk.db, match.key, "downloaded")
    return turn
