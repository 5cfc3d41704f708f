import pytest

pytestmark = pytest.mark.slow

TICKETS = (
    "id,title,cause,fix\nA-1,Checkout fails,The disk was full.,\nB-2,Orders stop,,Pruned it.\n"
)


@pytest.fixture(autouse=True)
def upload(client):
    def send():
        return client.post("/v1/kb/ingests", files={"file": ("a.csv", TICKETS)}).json()

    send()
    return send


def test_a_correction_outlasts_the_next_upload(client, upload):
    said = {"mechanism": "Lock contention", "root_cause": None, "duration_s": 90}
    said |= {"log_keywords": ["failed, giving up"], "metric_features": ["latency up"]}
    assert client.patch("/v1/kb/entries/A-1", json=said).status_code == 200
    assert upload()["unchanged"] == 2
    entry = client.get("/v1/kb/entries/A-1").json()
    assert {name: entry[name] for name in said} == said | {
        "mechanism": "lock_contention",
        "metric_features": [{"kind": "latency", "direction": "up"}],
    }
    assert client.get("/v1/kb/search?q=checkout&mechanism=disk_full").json()["results"] == []


@pytest.mark.parametrize(
    ("said", "message"),
    [
        ({"title": "New", "mechanism": "disk_ful"}, "Did you mean `disk_full`"),
        ({"cause": "x"}, "cause"),
        ({}, "No field was given"),
    ],
)
def test_a_bad_correction_changes_nothing(client, said, message):
    refused = client.patch("/v1/kb/entries/A-1", json=said)
    assert refused.status_code == 422 and message in refused.json()["detail"]
    assert client.get("/v1/kb/entries/A-1").json()["corrected"] == []


def test_duplicates_are_merged_and_parted(client):
    entry = client.post("/v1/kb/merges", json={"id": "A-1", "duplicates": ["B-2"]}).json()
    assert (entry["recovery"], entry["duplicates"][0]["file"]) == ("Pruned it.", "a.csv")
    assert client.delete("/v1/kb/merges/B-2").status_code == 204
    assert client.get("/v1/kb/entries/B-2").json()["id"] == "B-2"
