import pytest

from benchmarks.serving import demo_archive
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Status
from faultchain.service.keys import Role, create_key
from tests.service.examples import alert, perform_due, store_graph, stored

pytestmark = pytest.mark.slow

QUESTION = {"question": "why?"}


def body_of(client, path):
    content = client.get("/openapi.json").json()["paths"][path]["post"]["requestBody"]["content"]
    return content["application/json"]


def example_of(client, path):
    return body_of(client, path)["schema"]["examples"][0]


def diagnosed(client, **request):
    accepted = client.post("/v1/diagnoses", **request)
    assert (accepted.status_code, accepted.json()["state"]) == (202, "queued")
    perform_due(Settings())
    return client.get(client.get(accepted.headers["location"]).json()["diagnosis_url"]).json()


def test_an_upload_leads_to_its_diagnosis_and_evidence(client):
    diagnosis = diagnosed(client, files={"bundle": ("demo.zip", demo_archive())})
    assert diagnosis["candidates"][0]["mechanism"] == "connection_leak"
    first = diagnosis["evidence"][0]
    assert client.get(f"/v1/diagnoses/{diagnosis['id']}/evidence/{first['id']}").json() == first
    assert diagnosed(client, files={"bundle": ("demo.zip", demo_archive())}) == diagnosis
    for query, count in (("component=order-service", 1), ("since=2999-01-01T00:00:00Z", 0)):
        assert len(client.get(f"/v1/diagnoses?{query}").json()["items"]) == count


def test_the_inline_example_finds_its_cause(client):
    example = body_of(client, "/v1/diagnoses")["examples"]["bundle"]["value"]
    assert diagnosed(client, json=example)["candidates"][0]["component"] == "cart"


def test_waiting_ends_with_the_job_or_with_the_timeout(client):
    request = {"json": QUESTION, "headers": {"Idempotency-Key": "k"}}
    assert client.post("/v1/diagnoses?wait=true&timeout=0.01", **request).status_code == 202
    perform_due(Settings())
    refused = client.post("/v1/diagnoses?wait=true", **request)
    assert refused.status_code == 422
    assert refused.json()["detail"].startswith("sources.yaml: No source is configured.")


def test_a_full_queue_says_when_to_come_back(client):
    replies = [client.post("/v1/diagnoses", json=QUESTION) for _ in range(4)]
    assert [each.status_code for each in replies] == [202, 202, 202, 429]
    assert replies[-1].headers["retry-after"] == "5"
    assert "faultchain_jobs_unfinished 3.0" in client.get("/metrics").text


JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("path", "request_", "status", "detail"),
    [
        ("diagnoses", {"json": {"path": "/etc"}}, 422, "body.path: Extra inputs"),
        ("diagnoses", {"content": b"x"}, 415, "Send application/json"),
        ("diagnoses", {"files": {"other": b"x"}}, 422, "other: Files go in the field `bundle`."),
        (
            "diagnoses",
            {"files": {"bundle": (None, b"a.log")}},
            422,
            "Pasted text goes in the field `text`",
        ),
        ("diagnoses", {"files": {"bundle": b"x" * 2**21}}, 413, "larger than 1 MiB"),
        ("diagnoses", {"content": b"[" * 9999, "headers": JSON}, 400, "recursion limit"),
        ("alerts", {"content": b"[" * 9999, "headers": JSON}, 400, "recursion limit"),
        ("alerts", {"content": (b" " * 2**20 for _ in range(33)), "headers": JSON}, 413, "32 MiB"),
        ("alerts", {"files": {"alerts": b"{}"}}, 415, "Content-Type: application/json"),
        ("alerts", {"json": {}}, 422, "a notification has `alerts`"),
        ("diagnoses/0/verdicts", {"json": {"outcome": "no_fault"}}, 404, "No diagnosis has"),
    ],
)
def test_bad_input_gets_a_problem(client, path, request_, status, detail):
    reply = client.post(f"/v1/{path}", **request_)
    assert (reply.status_code, reply.headers["content-type"]) == (
        status,
        "application/problem+json",
    )
    assert detail in reply.json()["detail"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "other.example"}, 400),
        ({"Host": "[::1]:8000"}, 202),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "http://localhost"}, 202),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 202),
    ],
)
def test_other_sites_and_names_are_turned_away(client, headers, status):
    assert client.post("/v1/diagnoses", json=QUESTION, headers=headers).status_code == status


def test_every_endpoint_needs_a_key_and_every_change_a_role(client):
    reader = {"Authorization": f"Bearer {create_key(Settings(), 'reader', Role.READ)}"}
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method in methods:
            is_open = path in ("/healthz", "/readyz")
            assert client.request(method, path).status_code == (200 if is_open else 401), path
            status = client.request(method, path, headers=reader).status_code
            assert (status == 403) == (method != "get"), path


def test_a_verdict_carries_the_name_of_its_key(client):
    id = stored(Settings(), status=Status.SUSPECTED).id
    client.headers["Authorization"] = f"Bearer {create_key(Settings(), 'oncall', Role.WRITE)}"
    assert [each["id"] for each in client.get("/v1/reviews").json()["items"]] == [id]
    verdict = client.post(f"/v1/diagnoses/{id}/verdicts", json={"outcome": "confirmed"}).json()
    assert verdict["reviewer"] == "oncall"
    assert client.get(f"/v1/diagnoses/{id}/verdicts").json() == [verdict]
    assert client.post(f"/v1/diagnoses/{id}/entry").json()["mechanism"] == "connection_leak"


def test_rules_are_checked_as_text(client):
    example = example_of(client, "/v1/rules/test")
    assert client.post("/v1/rules/lint", json=example).json()["remarks"] == []
    cases = client.post("/v1/rules/test", json=example).json()["cases"]
    assert [(each["file"], each["passed"]) for each in cases] == [("rule.test.yaml", True)] * 2
    for text in ("/etc/passwd", "a: &a [1]\nb: [*a, *a]"):
        report = client.post("/v1/rules/lint", json={"rule": text}).json()
        assert (report["passed"], report["remarks"][0]["file"]) == (False, "rule.yaml")


def test_a_known_errors_examples_are_its_test_cases(client):
    rule = """known_errors:
    - {id: ledger_sealed, title: Sealed ledger, mechanism: application_error,
       matches: ledger is sealed, means: Sealed., examples: [ledger is sealed, all is well]}"""
    cases = client.post("/v1/rules/test", json={"rule": rule}).json()["cases"]
    assert [each["passed"] for each in cases] == [True, False]


def test_the_graph_is_read_with_its_changes_and_without_paths(client):
    store_graph(Settings(), "web cart")
    assert client.post("/v1/changes", json=example_of(client, "/v1/changes")).json() == {"added": 1}
    cart = client.get("/v1/graph/entities/cart").json()
    assert cart["dependants"] == [{"name": "web", "relation": "calls", "sources": ["calls.jsonl"]}]
    assert cart["changes"][0]["description"] == "Deploy 2.5.0"
    assert client.get("/v1/graph/resolve?name=Cart").json()["candidates"] == ["cart"]
    assert client.post("/v1/alerts", json={"alerts": [alert("web")]}).json()["new"] == 1


def test_an_import_reads_no_other_file(client, tmp_path):
    def send(name, text):
        return client.post("/v1/graph/imports?source=s", files={"file": (name, text)}).json()

    (tmp_path / "own.env").write_text("DB_HOST=db")
    compose = f"services: {{db: {{image: x}}, a: {{image: x, env_file: {tmp_path}/own.env}}}}"
    assert send("compose.yaml", compose)["detail"].startswith("compose.yaml: Its format is not")
    assert send("../x.csv", "source,target,relation\na,b,calls")["counts"]["added"] == 1
    assert client.get("/v1/graph/relations?format=csv").text.splitlines()[1:] == ["a,b,calls,,"]


def test_two_postmortems_uploaded_under_one_name_are_both_kept(client):
    def send(title, cause):
        text = f"# {title}\n## Root cause\n{cause}"
        return client.post("/v1/kb/ingests", files={"file": ("README.md", text)}).json()

    send("Search outage", "The disk filled.")
    second, edited = send("Cart outage", "A bad deploy."), send("Cart outage", "The pool leaked.")
    assert (second["added"], edited["updated"]) == (1, 1)
    ids = "README", second["renamed"]["README.md"]
    causes = [client.get(f"/v1/kb/entries/{id}").json()["root_cause"] for id in ids]
    assert causes == ["The disk filled.", "The pool leaked."]


def test_a_ticket_is_ingested_found_and_removed(client):
    text = "# Disk full\n## Symptom\nWrites failed: no space left.\n## Root cause\nLogs grew."
    reports = [client.post("/v1/kb/ingests", files={"file": ("a.md", text)}).json() for _ in "12"]
    assert [(each["added"], each["unchanged"]) for each in reports] == [(1, 0), (0, 1)]
    [hit] = client.get("/v1/kb/search?q=no space left on disk").json()["results"]
    assert hit["entry"]["file"] == "a.md"
    url = f"/v1/kb/entries/{hit['entry']['id']}"
    assert [client.request(way, url).status_code for way in ("GET", "DELETE", "GET")] == [
        200,
        204,
        404,
    ]


@pytest.mark.parametrize("wide", [[0] * 20_001, dict.fromkeys(range(20_001))])
def test_a_body_too_wide_to_describe_is_refused_unchecked(client, wide):
    refused = client.post("/v1/alerts", json={"alerts": [{"labels": wide}]})
    assert refused.status_code == 422
    assert refused.json()["detail"].startswith("A list or an object has more than 20,000 members.")
