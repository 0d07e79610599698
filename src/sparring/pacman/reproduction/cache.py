"""Finished jobs, one file each, named by a digest of all that the result depends on."""

import functools
import hashlib
import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from ..._core.errors import SparringError, warn
from ..._core.formats import Format
from .jobs import Job, Result
from .release import Release

JOB_FORMAT = Format("sparring.job", 1)


class JobCache:
    def __init__(self, folder: Path, release: Release) -> None:
        self._folder = folder
        self._release = release

    def path(self, job: Job[Any]) -> Path:
        inputs = vars(job) | {"stage": job.stage.text}
        return self._folder / f"{_digest([self._release, type(job).__name__, inputs])}.json"

    def load(self, job: Job[Result]) -> Result | None:
        """None if the job has not been kept, or its file is damaged."""
        path = self.path(job)
        if not path.is_file():
            return None
        try:
            saved = JOB_FORMAT.load(path)
            data = saved["result"].value
            if saved["checksum"].text() != _digest([path.name, data]):
                raise saved.error("the checksum does not match.")
        except SparringError:
            warn(f"{path} is damaged, so its job is run again.")
            return None
        result: Result = _adapter(job.result_type).validate_python(data)
        return result

    def save(self, job: Job[Result], result: Result) -> None:
        path, data = self.path(job), _adapter(job.result_type).dump_python(result, mode="json")
        body = {"release": self._release, "checksum": _digest([path.name, data]), "result": data}
        JOB_FORMAT.save(path, body)


_adapter = functools.cache(TypeAdapter[Any])


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]
