"""Against a real Jaeger and a real OpenSearch, when conda-forge's builds are on PATH."""

import json
import os
import pwd
import shutil
from datetime import timedelta
from pathlib import Path

import httpx
import pytest

from faultchain.telemetry.bundle.reader import read_bundle
from faultchain.telemetry.sources.elasticsearch import Elasticsearch
from faultchain.telemetry.sources.jaeger import Jaeger
from faultchain.telemetry.sources.saving import to_files
from faultchain.telemetry.sources.source import DAY, Deadline, SourceError
from lab.loopback import HOST, accepts, fetch
from lab.servers.process import Process
from lab.timing import eventually
from tests.telemetry.sources.asked import MINUTE, ONSET, about

pytestmark = pytest.mark.full

MS = timedelta(milliseconds=1)
CART = {"app": "cart"}
ODD = 'a" OR *:*'


def as_bundle(reading, folder):
    for name, data in to_files(reading, "o1", []).items():
        (folder / name).parent.mkdir()
        (folder / name).write_bytes(data)
    return read_bundle(folder)


def trace(number, time):
    shared = {"traceId": f"{number:016x}", "timestamp": int(time.timestamp() * 1e6), "name": "buy"}
    front = {"id": "a" * 16, "duration": 9000, "localEndpoint": {"serviceName": "front"}}
    back = {"id": "b" * 16, "duration": 2500, "localEndpoint": {"serviceName": "back"}}
    tags = {"error": "true"} if time >= ONSET else {}
    return [shared | front, shared | back | {"parentId": "a" * 16, "tags": tags}]


@pytest.fixture(scope="module")
def jaeger(place):
    program = place.program("jaeger-all-in-one", is_large=True)
    servers = ("admin.http", "collector.grpc-server", "collector.http-server", "collector.zipkin")
    servers += ("http-server", "query.grpc-server", "query.http-server")
    ports = {name: place.port() for name in servers}
    ports["reporter.grpc"] = ports["collector.grpc-server"]
    agents = ("jaeger-binary", "jaeger-compact", "zipkin-compact")
    server = Process("jaeger", place.folder / "jaeger.log")
    place.callback(server.stop)
    server.start(
        program,
        *(f"--{name}.host-port={HOST}:{port}" for name, port in ports.items()),
        *(f"--processor.{name}.server-host-port={HOST}:0" for name in agents),
        # Or it would send traces of itself to the default port.
        env={"JAEGER_DISABLED": "true"},
    )
    server.await_ready(lambda: accepts(ports["query.http-server"]))
    times = [ONSET - DAY + MINUTE, ONSET - DAY / 2, *(ONSET + n * MINUTE for n in range(-9, 9))]
    spans = [span for number, time in enumerate(times, 1) for span in trace(number, time)]
    zipkin = f"http://{HOST}:{ports['collector.zipkin']}/api/v2/spans"
    httpx.post(zipkin, json=spans).raise_for_status()
    everything = "/api/traces?service=back&start=1&limit=100"
    query = ports["query.http-server"]
    assert eventually(lambda: fetch(query, everything).body.count(b"operationName") == 40, 20)
    # This API goes through its own gRPC port, which it first dials too early.
    assert eventually(lambda: fetch(query, "/api/v3/services").status == 200, 20)
    return f"http://{HOST}:{query}"


class OneApi(httpx.HTTPTransport):
    def __init__(self, is_v3):
        super().__init__()
        self.is_v3 = is_v3

    def handle_request(self, request):
        is_served = request.url.path.startswith("/api/v3") == self.is_v3
        return super().handle_request(request) if is_served else httpx.Response(404)


@pytest.mark.parametrize("is_v3", [True, False])
def test_whole_traces_are_read_once(jaeger, tmp_path, is_v3):
    source = Jaeger(url=jaeger, names={"shop": "front"}, transport=OneApi(is_v3))
    reading = source.fetch(about("untraced", "shop", "back"))
    spans = as_bundle(reading, tmp_path).spans
    assert (len(spans), reading.gaps) == (2 * 19, [])
    last = spans.tail(2).select("entity", "parent_id", "duration_ms", "failed", "time").rows()
    assert last == [
        ("shop", None, 9, False, ONSET + 8 * MINUTE),
        ("back", "a" * 16, 2.5, True, ONSET + 8 * MINUTE),
    ]


def test_a_sample_of_traces_is_spread_and_says_that_it_is_one(jaeger):
    reading = Jaeger(url=jaeger, most_traces=1).fetch(about("front", day_before=None))
    times = reading.tables["spans"]["time"]
    assert times.min() < ONSET - 7 * MINUTE < ONSET + 7 * MINUTE < times.max()
    assert reading.gaps == ["The traces are a sample: a search gives 1 at most"]


def test_jaeger_is_checked_and_an_unknown_service_is_a_gap(jaeger):
    assert Jaeger(url=jaeger).check(Deadline.after(5)) == "it knows 2 services"
    assert Jaeger(url=jaeger).fetch(about("other")).gaps == ["It has no traces of other"]


@pytest.fixture(scope="module")
def opensearch(place):
    program = Path(place.program("opensearch", is_large=True))
    folder = place.folder / "opensearch"
    # It writes into its own installation.
    shutil.copytree(program.resolve().parents[1], folder)
    (folder / "logs").mkdir(exist_ok=True)
    # It refuses to run as root.
    user = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
    for path in [folder, *folder.rglob("*")] if user else []:
        os.chown(path, user.pw_uid, user.pw_gid)
    port, server = place.port(), Process("opensearch", place.folder / "opensearch.log", user)
    place.callback(server.stop)
    settings = {"network.host": HOST, "http.port": port, "transport.port": place.port()}
    settings |= {"discovery.type": "single-node"}
    settings |= {"cluster.routing.allocation.disk.threshold_enabled": "false"}
    java = (program.parent / "java").resolve().parents[1]
    server.start(
        folder / "bin" / "opensearch",
        *(f"-E{name}={value}" for name, value in settings.items()),
        env={
            "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m -XX:TieredStopAtLevel=1",
            "OPENSEARCH_JAVA_HOME": str(java),
            "OPENSEARCH_TMPDIR": str(folder),
        },
    )
    server.await_ready(lambda: fetch(port, "/_cluster/health").status == 200)

    def document(service, time, message, **more):
        return {
            "@timestamp": time.isoformat(),
            "service": {"name": service},
            "message": message,
        } | more

    documents = [
        # Three in each millisecond, so that pages end among lines of one time.
        *(document("orders", ONSET + (n // 3) * MS, f"line {n}") for n in range(-30, 30)),
        document("orders", ONSET - DAY, "yesterday"),
        *(
            document(None, ONSET, name, kubernetes={"container": {"name": name}, "labels": CART})
            for name in ("app", "istio-proxy")
        ),
        document("orders-db", ONSET, "another's"),
        document(ODD, ONSET, "odd", log={"level": "ERROR"}, request_id="r1", host={"name": "h"}),
    ]
    body = "".join(f'{{"index":{{}}}}\n{json.dumps(each)}\n' for each in documents)
    url = f"http://{HOST}:{port}"
    headers = {"content-type": "application/x-ndjson"}
    written = httpx.post(
        f"{url}/logs-1/_bulk?refresh=true", content=body, headers=headers, timeout=60
    )
    assert not written.json()["errors"]
    return url


def test_pages_of_documents_join_without_loss_or_repeat(opensearch):
    reading = Elasticsearch(url=opensearch, page_size=8).fetch(about("orders"))
    wanted = ["yesterday", *(f"line {n}" for n in range(-30, 30))]
    assert (sorted(reading.tables["logs"]["message"]), reading.gaps) == (sorted(wanted), [])


def test_a_pods_label_names_a_generic_container_and_not_its_sidecar(opensearch):
    logs = Elasticsearch(url=opensearch).fetch(about("cart")).tables["logs"]
    assert logs.select("entity", "message").rows() == [("cart", "app")]


def test_a_shard_that_no_node_holds_is_noticed(opensearch):
    nowhere = {"settings": {"index.routing.allocation.require._name": "no-such-node"}}
    httpx.put(
        f"{opensearch}/lost?wait_for_active_shards=0", json=nowhere, timeout=60
    ).raise_for_status()
    with pytest.raises(SourceError, match="1 of 2 shards"):
        Elasticsearch(url=opensearch, index="logs-1,lost").fetch(about("orders"))


def test_a_limit_on_documents_is_a_cut(opensearch):
    reading = Elasticsearch(url=opensearch, page_size=8, most_lines=16).fetch(about("orders"))
    [cut] = reading.cuts
    assert (cut.start, cut.end) == (ONSET - 4 * MS, ONSET + 4 * MS)


def test_a_name_is_only_a_name_and_a_document_keeps_its_fields(opensearch, tmp_path):
    logs = as_bundle(Elasticsearch(url=opensearch).fetch(about(ODD)), tmp_path).logs
    assert logs.select("entity", "message", "level", "time").rows() == [
        (ODD, "odd", "error", ONSET)
    ]
    assert json.loads(logs["fields"][0])["request_id"] == "r1"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"index": "other"}, r"it answered 404: no such index \[other\]"),
        ({"index": "other-*"}, "no index has that name"),
        ({"entity_field": "job"}, "its newest document has no entity. Set entity_field"),
        ({"time_field": "when"}, "its newest document has no time. Set time_field"),
    ],
)
def test_a_wrong_setting_fails_the_check(opensearch, settings, message):
    assert Elasticsearch(url=opensearch).check(Deadline.after(9)) == "logs-* has documents"
    with pytest.raises(SourceError, match=message):
        Elasticsearch(url=opensearch, **settings).check(Deadline.after(9))
