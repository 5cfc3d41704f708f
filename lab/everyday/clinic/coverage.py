"""The service that asks the outside insurer whether a patient is covered."""

import os
import resource
import tempfile
import time
from typing import Any

import requests
from flask import Flask, request

from lab.everyday.clinic.runtime import log
from lab.everyday.clinic.settings import INSURER
from lab.everyday.clinic.web import serve

THREADS = 4
TIMEOUT_S = 3.0

MAX_OPEN_FILES = 64
"""Several times what it needs, and few enough that a leak uses them up in seconds."""

STATEMENT_S = 2.5
"""How long a yearly statement holds a worker."""

app = Flask("coverage")


@app.post("/checks")
def check() -> Any:
    response = requests.get(
        f"http://{INSURER}/v2/members/{request.get_json()['patient']}/eligibility",
        proxies={"http": os.environ["EGRESS_PROXY"]},
        timeout=TIMEOUT_S,
    )
    if not response.ok:
        log.error(
            "eligibility check failed: %s %d %s", INSURER, response.status_code, response.text
        )
        return {"error": "no answer on eligibility"}, 503
    answer = response.json()
    for document in answer["documents"]:
        # The bug: this descriptor is never closed. Most days, no answer has a document.
        descriptor, _ = tempfile.mkstemp(prefix="policy-")
        os.write(descriptor, document.encode())
    return {"covered": answer["covered"]}


@app.get("/statements/<int:patient>")
def statement(patient: int) -> Any:
    time.sleep(STATEMENT_S)
    return {"patient": patient}


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (MAX_OPEN_FILES, MAX_OPEN_FILES))
    serve(app, THREADS)
