"""`sparring study`: playtests, from a template to a report."""

import shlex
import threading
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..._core.errors import SparringError, require_number, warn
from ..output import JsonFlag, example, print_json, print_table, progress, show_warning, tell
from ..overwriting import REPORT, FileKind, beginning, check_folder, check_output, table

if TYPE_CHECKING:
    from ...study.folder import Study

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The study's folder.")]
RehearsalFlag = Annotated[
    bool, typer.Option("--rehearsal", help="Use the rehearsal's made-up data, not the real data.")
]

_NO_CONTACT = "No link until study.toml has a contact, under [texts]. Add one, and serve again."

study_app = typer.Typer(no_args_is_help=True, rich_markup_mode=None)


def register(app: typer.Typer) -> None:
    app.add_typer(
        study_app,
        name="study",
        help="Run a playtest: which version do people prefer?",
        epilog=example(
            "sparring study new my-study --template arena",
            "sparring study serve my-study",
            "sparring study report my-study",
        ),
    )


@study_app.command(epilog=example("sparring study new my-study --template arena"))
def new(
    folder: Folder,
    template: Annotated[
        str, typer.Option(help="arena, pacman, or external for a game of your own.")
    ] = "arena",
) -> None:
    """Make a study from a template, and say how many people it needs."""
    from ...study.folder import Study
    from ...study.statistics.power import plan_power

    study = Study.create(folder, template)
    print(f"Made {study.source}\n")
    print("\n".join(plan_power(study.design.planned, len(study.design.versions)).sentences()))
    name = shlex.quote(str(folder))
    print("\nEdit that file (at least its consent and contact texts), and then:")
    if any(version.kind != "game" for version in study.design.playable):
        print(f"  sparring study check {name}       to see whether browsers can open your game")
    print(f"  sparring study rehearse {name}    to try it with scripted participants")
    print(f"  sparring study serve {name}       to get the link for real ones")


@study_app.command(
    epilog=example(
        "sparring study serve my-study",
        "sparring study serve my-study --public-url https://example.org/playtest/",
    )
)
def serve(
    folder: Folder,
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="0 picks a free port.")] = 8000,
    public_url: Annotated[
        str | None, typer.Option(help="The address that participants open, behind a proxy.")
    ] = None,
    new_secret: Annotated[
        bool, typer.Option("--new-secret", help="Replace the secret in the organiser's link.")
    ] = False,
    rehearsal: RehearsalFlag = False,
) -> None:
    """Serve a study to participants, until Ctrl-C.

    Built-in games run on the server, so put it near the participants, who feel any delay. A proxy
    must pass WebSockets on, and may strip the path's prefix or leave it.

    Nothing is stored before consent, and never an IP address. Each browser or recruiter's id gets
    one visit: without ids, nothing can tell that a new browser is the same person.

    After a deletion, the organiser's page shows a notice until the last traces are gone. If the
    database is over 20 MB, that waits until nobody has taken part for a minute, or the server
    stops.
    """
    from ...study.statistics.power import plan_power
    from ...web.guard import LOOPBACK_NAMES
    from ...web.serving import address, listen
    from ...web.study.addresses import checked_public_url, warn_of_unplayable_versions
    from ...web.study.app import serve_study
    from ...web.study.service import open_service

    public = checked_public_url(public_url) if public_url else None
    study = _open(folder, rehearsal)
    with open_service(study, new_secret=new_secret) as service, listen(host, port) as listener:
        url = public or address(listener)
        if not public and host not in LOOPBACK_NAMES:
            warn("Other machines reach this without encryption. On the internet, use a TLS proxy.")
        planned = study.design.planned
        if not plan_power(planned, len(study.design.versions)).prospects[-1].power:
            warn(f"With planned = {planned}, there will be too few votes to name a winner.")
        print(f"Participants:  {_NO_CONTACT if study.lacks_contact else url}")
        print(f"Pilot:         {url}?pilot={service.pilot_key}")
        print(f"Organiser:     {url}organiser#{service.secret}", flush=True)
        tell(f"Listening at {address(listener)}. Keep the organiser's link private. Ctrl-C stops.")
        # A host that hangs must not keep participants waiting, nor Ctrl-C.
        to_check = (study.design, url, study.folder, show_warning)
        threading.Thread(target=warn_of_unplayable_versions, args=to_check, daemon=True).start()
        serve_study(service, listener, public)


@study_app.command(
    epilog=example("sparring study check my-study --public-url https://example.org/playtest/")
)
def check(
    folder: Folder,
    public_url: Annotated[
        str, typer.Option(help="The address that participants will open.")
    ] = "http://127.0.0.1:8000/",
    timeout: Annotated[float, typer.Option(help="Seconds to wait for each version.")] = 10,
    as_json: JsonFlag = False,
) -> None:
    """Try each web game and download as a participant's browser would.

    Says what will fail and how to mend it, and exits with status 1 if anything will.

    It runs no scripts and keeps no cookies, so go through the pilot's link too. It passes a public
    name that works only on your network. A host that turns scripts away, or sends only part of its
    certificate's chain, can fail here and still work in a browser.
    """
    from ...study.folder import Study
    from ...web.study.addresses import checked_public_url
    from ...web.study.check import check_design

    url, seconds = checked_public_url(public_url), require_number("--timeout", timeout, 0.1, 600)
    study = Study.open(folder)
    found = check_design(study.design, study.folder, url, seconds)
    ok = not any(problem.fails for problems in found.values() for problem in problems)
    if as_json:
        versions = {name: list(map(asdict, problems)) for name, problems in found.items()}
        print_json({"ok": ok, "public_url": url, "versions": versions})
    elif found:
        tell(f"Checked for a study at {url}. For another address, give --public-url.")
        for name, problems in found.items():
            print(f"{name}:" if problems else f"{name}: no problem found.")
            for problem in problems:
                print(f"  {'Will' if problem.fails else 'May'} fail: {problem.cause}")
                print(f"    {problem.mend}")
    else:
        print("Every version is built in, so there is nothing to check.")
    if not ok:
        raise typer.Exit(1)


@study_app.command(epilog=example("sparring study rehearse my-study --participants 12"))
def rehearse(
    folder: Folder,
    participants: Annotated[
        int | None, typer.Option(min=1, max=10_000, help="How many. By default, as planned.")
    ] = None,
    seconds: Annotated[
        float | None, typer.Option(help="The length of a match. By default, a short one.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same answers.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Send scripted participants through a study.

    This gives a whole report before anyone is invited. The made-up answers are stored apart from
    real ones, and replace the last rehearsal's. A web game or a build is never opened. Built-in
    games are sped up, so their replays skip frames.
    """
    from ...study.folder import Study
    from ...web.study.rehearsal import rehearse as run

    study = Study.open(folder)
    count = participants or study.design.planned
    length = None if seconds is None else require_number("--seconds", seconds, 1, 3600)
    with progress("Finished", count) as update:
        summary = run(study, count, seconds=length, seed=seed, on_finish=lambda n: update(n, ""))
    if as_json:
        print_json(summary)
        return
    pairs = study.design.orders
    rows = [(order, *pairs[order], done) for order, done in summary["orders"].items()]
    print_table(("order", "first", "second", "finished"), rows)
    print(f"\nSee their report: sparring study report {shlex.quote(str(folder))} --rehearsal")


@study_app.command(epilog=example("sparring study report my-study"))
def report(
    folder: Folder,
    out: Annotated[
        Path | None, typer.Option(help="The HTML file to write. By default, DIR/report.html.")
    ] = None,
    rehearsal: RehearsalFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a study's report, and print its verdict. The study may be running.

    The verdict counts the first `planned` finishers. It leaves out pilots, the excluded, drop-outs
    and anyone whose game did not run. Later finishers are shown apart, and count only if an
    earlier one is excluded or deleted.

    The report quotes the questionnaire's free text and your reasons for exclusions, so read it
    before you share it. Deleting a participant cannot reach a report that --out put elsewhere.
    """
    from ..._core.files import owner_only, write_text
    from ...study import outputs
    from ...study.folder import erasure_held
    from ...study.report import analyse, render

    study = _open(folder, rehearsal)
    path = out or study.output(outputs.REPORT)
    check_output(path, REPORT)
    with erasure_held(study.database), owner_only():
        results = study.results()
        write_text(path, render(results))
    figures = analyse(results)
    if as_json:
        print_json(figures)
    else:
        print("\n".join([figures["verdict"]["text"], *figures["cautions"]]))
    tell(f"Wrote {path}")
    if not rehearsal and not results.participants and _has_rehearsal(study):
        tell("Nobody real has finished yet. For the rehearsal's report, add --rehearsal.")


@study_app.command(epilog=example("sparring study export my-study --out data"))
def export(
    folder: Folder,
    out: Annotated[
        Path | None, typer.Option(help="The folder to write. By default, DIR/export.")
    ] = None,
    replays: Annotated[
        bool, typer.Option("--replays", help="Also write a replay file of every round.")
    ] = False,
    rehearsal: RehearsalFlag = False,
) -> None:
    """Write CSV tables, a codebook and, if enemies' positions were logged, a play log.

    The tables hold everyone, but only rows whose status is "finished" count. codebook.csv explains
    each column. votes.csv is for `sparring votes`, and play-log.csv for `sparring interest`.

    No table has recruiters' ids or completion codes, but free text may say who someone is.
    Deleting a participant cannot reach an export that --out put elsewhere.
    """
    from ...study.export import export_study
    from ...study.outputs import EXPORT

    study = _open(folder, rehearsal)
    target = out or study.output(EXPORT)
    _check_export_folder(target)
    written = export_study(study, target, replays=replays, tell=tell)
    tables = [path for path in written if path.parent == target]
    print("\n".join(map(str, tables)))
    if replays:
        print(f"{target / 'replays'}: {len(written) - len(tables):,} replays")


@study_app.command(epilog=example("sparring study payments my-study"))
def payments(
    folder: Folder,
    out: Annotated[
        Path | None, typer.Option(help="The CSV file to write. By default, DIR/payments.csv.")
    ] = None,
) -> None:
    """List whom to pay: recruiters' ids and completion codes, apart from all answers.

    Anyone who reached the end is marked so, even if their vote does not count. Deleting a
    participant takes them off the list, so pay them first.
    """
    from ...study.export.files import PAYMENT_COLUMNS, write_payments
    from ...study.outputs import PAYMENTS

    study = _open(folder, rehearsal=False)
    path = out or study.output(PAYMENTS)
    check_output(path, table("a list of payments", PAYMENT_COLUMNS))
    write_payments(study, path)
    print(path)


@study_app.command(epilog=example("sparring study backup my-study --out my-study-monday"))
def backup(
    folder: Folder,
    out: Annotated[
        Path | None, typer.Option(help="A new folder. By default, a dated one in DIR/backups.")
    ] = None,
) -> None:
    """Copy a study whole, even while it runs. The copy can be served and reported on.

    It holds all the data, with recruiters' ids and the organiser's secret. A copy on another disk
    is safer, but deleting a participant reaches only those in DIR/backups: replace the others.
    """
    from ...study.folder import back_up

    print(back_up(folder, out))


def _check_export_folder(folder: Path) -> None:
    from ...study.export.files import first_words
    from ...study.outputs import Exported

    what = "part of an earlier export"
    kinds = {str(name): beginning(what, words) for name, words in first_words().items()}
    # A game's own play log has the same columns, but no codebook beside it.
    is_log = kinds[Exported.PLAY_LOG].matches
    codebook = folder / Exported.CODEBOOK
    kinds[Exported.PLAY_LOG] = FileKind(what, lambda path: codebook.exists() and is_log(path))
    check_folder(folder, kinds)


def _open(folder: Path, rehearsal: bool) -> "Study":
    from ...study.folder import Study
    from ...study.outputs import close_outputs_to_others

    study = Study.open(folder, rehearsal=rehearsal)
    close_outputs_to_others(study.folder)
    if rehearsal and not _has_rehearsal(study):
        raise SparringError(
            f"{folder}: there is no rehearsal. Run `sparring study rehearse` first."
        )
    return study


def _has_rehearsal(study: "Study") -> bool:
    return replace(study, rehearsal=True).database.exists()
