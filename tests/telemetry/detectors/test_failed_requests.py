import pytest

from tests.telemetry.recording import call, counter, findings, served, traces

BROKEN = {"response_code": "500", "exception": "KeyError: zone"}


def test_a_failure_is_put_where_it_began_with_its_replica_and_its_error():
    def request(second, number):
        failed = BROKEN if second >= 0 and number % 3 == 1 else {}
        passed_on = {"status": "ERROR"} if failed else {}
        tax = served("tax", "GET /rates", 5, instance=f"tax-{number % 3}", **failed)
        return served("till", "POST /pay", 8, call("tax", 1, tax, **passed_on), **passed_on)

    found = findings(spans=traces(request))
    assert found.keys() == {
        ("tax", "own_errors_rose"),
        ("tax", "errors_rose"),
        ("till", "errors_rose"),
    }
    assert found["tax", "own_errors_rose"].message == (
        "34 of 34 GET /rates requests on tax-1 failed in the code of tax with status 500"
        ' (none before): "KeyError: zone"'
    )


@pytest.mark.parametrize(
    ("code", "status", "timed_out"),
    [("429", "429", None), ("14", "UNAVAILABLE", None), ("4", "DEADLINE_EXCEEDED", True)],
)
def test_a_failed_call_is_put_on_the_peer_that_left_no_span(code, status, timed_out):
    def request(second, _):
        answer = call("pay.example.com", 9, response_code=code if second >= 0 else None)
        return served("till", "POST /pay", 8, answer)

    ((key, finding),) = findings(spans=traces(request)).items()
    assert key == ("pay.example.com", "calls_failed")
    assert (finding.fields["status"], finding.fields.get("timed_out")) == (status, timed_out)


def test_calls_that_a_traced_service_never_saw_are_unanswered():
    def request(second, _):
        if second >= 0:
            return served("till", "GET /", 8, call("tax", 1, status="ERROR"))
        return served("till", "GET /", 8, call("tax", 1, served("tax", "GET /rates", 5)))

    assert ("tax", "calls_unanswered") in findings(spans=traces(request))


def test_failures_at_their_usual_rate_are_no_finding():
    spans = traces(lambda _, number: served("till", "GET /", 8, **({} if number % 9 else BROKEN)))
    assert findings(spans=spans) == {}


def test_a_counter_of_errors_that_is_born_in_the_incident_names_its_route():
    series = [
        counter("http_requests_total", 60, route="/seats", code="200"),
        counter("http_requests_total", 60, 30, route="/fares", code="200"),
        counter("http_requests_total", None, 30, route="/fares", code="503"),
    ]
    ((key, finding),) = findings(series=series).items()
    assert (key, finding.observed) == (("till", "errors_rose"), "50% failed")
    assert (finding.fields["only_operation"], finding.fields["status"]) == ("/fares", "503")
