import json
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest
import uvicorn
from playwright.sync_api import expect
from typer.testing import CliRunner

from faultchain.api.cli.app import app
from faultchain.api.http.app import create_app
from faultchain.core.settings import Settings
from faultchain.engine.pipeline import DEMO, diagnose
from faultchain.service.keys import Role, create_key, revoke_key
from faultchain.service.review.judging import give_verdict, verdicts_on
from faultchain.service.review.verdicts import Judgement
from tests.api.http.test_loose_uploads import EXAMPLES
from tests.api.tickets import write_tickets
from tests.engine.live.conftest import Shop as LiveShop
from tests.engine.test_model import GOOD, endpoint, opinion, says  # noqa: F401
from tests.shop import Shop

pytestmark = pytest.mark.slow

MARKUP = "</textarea><b id=planted>"


@contextmanager
def serving(settings):
    server = uvicorn.Server(uvicorn.Config(create_app(settings), log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    return Settings(home=tmp_path_factory.mktemp("served"), workers=1, upload_mib=2)


@pytest.fixture(scope="module")
def url(settings):
    with serving(settings) as url:
        yield url


@pytest.fixture(scope="module")
def keys(settings):
    return {role: create_key(settings, f"{role}-key", role) for role in (Role.READ, Role.WRITE)}


@pytest.fixture
def visit(page, url, keys):
    def visit(path, role=Role.WRITE):
        page.goto(url + path)
        page.fill("[name=key]", keys.get(role, role))
        page.click("main button")
        page.wait_for_load_state()

    return visit


@pytest.fixture
def proven(settings, tmp_path):
    """The demo as an incident of its own, where a restart needs approval."""
    bundle = shutil.copytree(DEMO, tmp_path / "leak")
    incident = json.loads((bundle / "incident.json").read_text()) | {"title": tmp_path.name}
    (bundle / "incident.json").write_text(json.dumps(incident))
    (policy := settings.home / "policy.yaml").write_text("allow: [{actions: [restart]}]")
    yield diagnose(bundle, settings)
    policy.unlink()


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def error_beside(page, name):
    return page.locator("label", has=page.locator(f"[name={name}]")).get_by_role("alert")


@pytest.fixture
def doubtful(settings, tmp_path):
    """A diagnosis that awaits review, since only one kind of source shows its fault."""
    bundle = Shop("cpu").write(tmp_path, ["metrics"], topology=True, title=tmp_path.name + MARKUP)
    return diagnose(bundle, settings)


def test_a_server_without_keys_needs_no_login():
    with serving(Settings(workers=0)) as url:
        assert "No diagnosis is stored yet." in httpx.get(url).text


def test_an_upload_leads_to_its_diagnosis_which_can_be_saved(page, visit, tmp_path):
    visit("/upload")
    page.set_input_files("[name=bundle]", shutil.make_archive(tmp_path / "leak", "zip", DEMO))
    page.click("main button")
    page.wait_for_url("**/diagnoses/*")
    expect(page.locator(".figures .plot")).to_have_count(6)
    with page.expect_download() as saved:
        page.click("text=Save as one file")
    text = saved.value.path().read_text()
    assert "Connection leak in order-service." in text
    assert "<form" not in text


def test_loose_files_are_uploaded_with_their_start(page, visit):
    visit("/upload")
    page.set_input_files("[name=bundle]", [EXAMPLES / "app.log", EXAMPLES / "traces.json"])
    page.fill("[name=start]", "14:05")
    page.click("main button")
    page.wait_for_url("**/diagnoses/*")
    expect(page.locator("main")).to_contain_text("Upstream timeout in payments.")


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        ([file("shot.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")], "it is not text, as a log"),
        ([file("notes.zip", b"PK\5\6" + bytes(18))], "notes.zip: It holds no telemetry."),
        ([file("a.zip", b"PK"), file("a.log", b"ERROR")], "a.zip is an archive"),
        ([], "No file was sent, and no text."),
    ],
)
def test_a_wrong_file_brings_the_form_back(page, visit, sent, said):
    visit("/upload")
    page.set_input_files("[name=bundle]", sent)
    page.fill("[name=entity]", MARKUP)
    page.click("main button")
    expect(error_beside(page, "bundle")).to_contain_text(said)
    assert page.input_value("[name=entity]") == MARKUP
    assert page.locator("[name=files_of]:checked").count() == 0


def test_an_upload_over_the_limit_brings_the_form_back(page, visit):
    visit("/upload")
    page.set_input_files("[name=bundle]", file("big.log", bytes(3 * 2**20)))
    page.fill("[name=entity]", MARKUP)
    page.click("main button")
    expect(error_beside(page, "bundle")).to_contain_text("larger than 2 MiB")
    assert page.input_value("[name=entity]") == MARKUP


def test_an_archive_is_chosen_once_while_its_fields_are_mended(page, visit, tmp_path):
    visit("/upload")
    page.set_input_files("[name=bundle]", shutil.make_archive(tmp_path / "leak", "zip", DEMO))
    page.fill("[name=timezone]", "CEST")
    page.fill("[name=start]", "2025-01-31 14:05")
    page.fill("[name=end]", "2025-01-31 13:05")
    page.click("main button")
    expect(error_beside(page, "timezone")).to_have_text(
        "'CEST' is not a time zone. Use an IANA name, such as Europe/Berlin or UTC."
    )
    page.fill("[name=timezone]", "UTC")
    page.click("main button")
    expect(error_beside(page, "end")).to_contain_text("is before the start")
    assert page.input_value("[name=start]") == "2025-01-31 14:05"
    page.fill("[name=start]", "")
    page.fill("[name=end]", "")
    page.click("main button")
    expect(page.locator("h1")).to_contain_text("Connection leak in order-service")


def test_a_paste_and_its_files_outlast_a_wrong_field(page, visit):
    visit("/upload")
    page.fill("[name=text]", text := f"\nERROR {MARKUP}\n\tat one")
    page.set_input_files("[name=bundle]", [EXAMPLES / "app.log", EXAMPLES / "traces.json"])
    page.fill("[name=start]", "noonish")
    page.click("main button")
    expect(error_beside(page, "start")).to_contain_text("does not name one moment")
    assert page.input_value("[name=text]") == text
    page.fill("[name=start]", "14:05")
    page.click("main button")
    expect(page.locator("h1")).to_contain_text("Upstream timeout in payments")


def test_the_live_sources_are_asked(page, visit, settings, tmp_path):
    def ask(question):
        page.fill("[name=question]", question)
        page.keyboard.press("Enter")

    visit("/upload")
    ask("why is the warehouse slow?")
    expect(error_beside(page, "question")).to_contain_text("sources.yaml")
    assert page.input_value("[name=question]") == "why is the warehouse slow?"
    shop = LiveShop(tmp_path)
    sources = {"timezone": "UTC", "sources": {"files": {"logs": {"orders": str(shop.log)}}}}
    (settings.home / "sources.yaml").write_text(json.dumps(sources))
    ask("why is the warehouse slow?")
    expect(error_beside(page, "question")).to_have_text(
        "It names no known entity. There are orders. Name one."
    )
    ask(shop.question)
    expect(page.locator("h1")).to_contain_text("postgresql")
    assert str(tmp_path) not in page.content()


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (says(opinion()), f"It agrees. {GOOD}"),
        (says(opinion(agrees=False)), "It disagrees, so review this."),
        ((503, MARKUP), "It gave no usable answer"),
    ],
)
def test_the_models_card_tells_what_it_said(page, visit, settings, endpoint, reply, said):  # noqa: F811
    # Playwright holds this thread's event loop, and the model's client needs one.
    with ThreadPoolExecutor(1) as aside:
        asked = aside.submit(endpoint.ask, reply, home=settings.home, llm_timeout=60)
    visit(f"/diagnoses/{asked.result().id}")
    expect(page.locator(".card", has=page.locator("h2", has_text="scripted"))).to_contain_text(said)


def test_a_correction_leads_on_every_page(page, visit, url, settings, doubtful):
    visit("/reviews")
    waiting = int(page.inner_text("h1").removeprefix("Awaiting review: "))
    assert waiting == page.locator(".rows li").count()
    page.get_by_text(doubtful.title).click()
    page.check("[value=corrected]")
    page.fill("[name=component]", "cart")
    page.fill("[name=note]", MARKUP)
    page.click("text=Record the verdict")
    expect(page.locator("main header")).to_contain_text(f"A fault in cart. {MARKUP}")
    (verdict,) = verdicts_on(settings, doubtful.id)
    assert (verdict.outcome, verdict.reviewer) == ("corrected", "write-key")
    assert (
        "<h1>A fault in cart.</h1>"
        in page.request.get(f"{url}/diagnoses/{doubtful.id}/file").text()
    )
    page.goto(f"{url}/reviews")
    assert doubtful.title not in page.inner_text("main")
    page.goto(url)
    page.fill("[name=component]", "CART")
    page.click("text=Filter")
    expect(page.locator("li", has_text=doubtful.title)).to_contain_text(
        "corrected A fault in cart."
    )
    assert page.locator("#names [value=cart]").count() == 1
    page.goto(f"{url}/?component=crat")
    expect(page.locator("main")).to_contain_text("No diagnosis matches. Did you mean cart?")


def test_the_form_reopens_with_the_verdict_which_can_be_changed(page, visit, settings, doubtful):
    visit(f"/diagnoses/{doubtful.id}")
    page.check("[value=corrected]")
    page.fill("[name=component]", "cart")
    page.fill("[name=note]", note := ("x" * 999 + "\n") * 9 + "x" * 1000)
    page.fill("[name=recovery]", "Waited.\nWatched.")
    page.click("text=Record the verdict")
    expect(page.locator("h1")).to_have_text("A fault in cart.")
    assert "Waited.\nWatched." in page.inner_text("main header")
    assert page.is_checked("[value=corrected]")
    assert [page.input_value(f"[name={name}]") for name in ("component", "note")] == ["cart", note]
    page.check("[value=confirmed]")
    page.fill("[name=recovery]", "")
    page.click("text=Record the verdict")
    expect(page.locator("main")).to_contain_text("Earlier verdicts")
    last = verdicts_on(settings, doubtful.id)[-1]
    assert (last.outcome, last.note, last.recovery) == ("confirmed", note, "")


def test_the_page_says_what_an_answer_permits(page, visit, settings, proven):
    visit(f"/diagnoses/{proven.id}")
    offered = page.locator(".if-confirmed li")
    expect(offered.first).to_contain_text("Restart on order-service.")
    expect(offered.first).to_contain_text("risk. By policy: needs approval.")
    expect(offered.last).to_contain_text("By policy: denied.")
    assert page.locator("[name='action:code_change'][value=approve]").count() == 0
    page.check("[value=confirmed]")
    page.check("[name='action:restart'][value=approve]")
    page.check("[name='action:code_change'][value=refuse]")
    page.click("text=Record the verdict")
    expect(page.locator("#standing")).to_contain_text(
        "Permitted now: restart on order-service. Refused: code change."
    )
    assert "needs approval" not in page.inner_text("#actions")
    (settings.home / "policy.yaml").write_text("allow: []")
    page.reload()
    expect(page.locator("#standing")).to_contain_text("No action is permitted now.")
    expect(page.locator("#standing")).to_contain_text("Denied in spite of an approval: restart.")


def test_a_paste_outlasts_its_login(page, visit, keys):
    visit("/upload")
    page.fill("[name=text]", "ERROR No space left on device")
    page.context.clear_cookies()
    page.get_by_role("button", name="Diagnose", exact=True).click()
    page.fill("[name=key]", keys[Role.WRITE])
    page.click("main button")
    page.click("text=Send it now")
    expect(page.locator("h1")).to_contain_text("Full disk", timeout=30_000)


def test_a_verdict_outlasts_its_login(page, visit, settings, keys, doubtful):
    visit(f"/diagnoses/{doubtful.id}")
    page.check("[value=confirmed]")
    page.fill("[name=note]", note := f'{MARKUP}\n"r&d" 订单')
    page.context.clear_cookies()
    page.click("text=Record the verdict")
    expect(page.locator("main")).to_contain_text("Your login has ended, so nothing was recorded.")
    for key, said in [
        ("fc_wrong", "That key is wrong"),
        (keys[Role.READ], "That key may only read."),
        (keys[Role.WRITE], "has not been recorded yet"),
    ]:
        page.fill("[name=key]", key)
        page.click("main button")
        expect(page.locator("main")).to_contain_text(said)
    page.click("text=Send it now")
    expect(page.locator("#standing")).to_contain_text("Change the verdict")
    assert [each.note for each in verdicts_on(settings, doubtful.id)] == [note]


def test_a_login_keeps_the_query(page, visit, url):
    visit(path := "/?status=suspected&component=r%26d")
    expect(page).to_have_url(url + path)
    assert page.input_value("[name=component]") == "r&d"


def test_an_unknown_path_is_a_page_for_a_browser_alone(page, url):
    assert page.goto(f"{url}/nowhere").status == 404
    expect(page.get_by_role("alert")).to_have_text("There is no such page.")
    assert httpx.get(f"{url}/nowhere").json()["status"] == 404
    assert page.goto(f"{url}/v1/nowhere").json()["status"] == 404


def test_a_refused_verdict_keeps_what_was_typed(page, visit, settings, doubtful):
    visit(f"/diagnoses/{doubtful.id}")
    page.check("[value=corrected]")
    page.fill("[name=note]", MARKUP)
    page.click("text=Record the verdict")
    expect(page.get_by_role("alert")).to_have_text("A correction names the real cause. Give it.")
    assert page.input_value("[name=note]") == MARKUP
    assert verdicts_on(settings, doubtful.id) == []


def test_the_list_is_filtered(page, visit, settings, doubtful):
    diagnose(DEMO, settings)
    visit("/")
    page.select_option("[name=status]", "suspected")
    page.click("text=Filter")
    page.wait_for_url("**status=suspected*")
    assert doubtful.title in page.inner_text(".rows")
    assert "Connection leak" not in page.inner_text(".rows")


def test_tickets_are_searched_and_shown_with_a_diagnosis(page, visit, url, settings, tmp_path):
    ingesting = ["kb", "ingest", str(write_tickets(tmp_path))]
    CliRunner().invoke(app, ingesting, env={"FAULTCHAIN_HOME": str(settings.home)})
    visit("/tickets", Role.READ)
    page.fill("[name=q]", "disk full")
    page.click("main button")
    expect(page.locator(".items li").first).to_contain_text("Old logs filled the disk.")
    # Under its own name, the demo may have a verdict by now, and then keeps that diagnosis.
    unreviewed = shutil.copytree(DEMO, tmp_path / "again")
    page.goto(f"{url}/diagnoses/{diagnose(unreviewed, settings).id}")
    page.get_by_role("link", name="INC-1").click()
    expect(page.locator("h1")).to_contain_text("Orders timed out")


def test_the_key_is_hidden_from_scripts_and_gone_after_logging_out(page, visit):
    visit("/")
    (cookie,) = page.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")
    page.click("text=Log out")
    expect(page.locator("h1")).to_have_text("Log in")
    assert page.context.cookies() == []


def test_a_wrong_or_revoked_key_opens_nothing(page, visit, settings):
    visit("/", "fc_wrong")
    expect(page.get_by_role("alert")).to_have_text("That key is wrong, or was revoked.")
    visit("/", create_key(settings, "brief", Role.READ))
    expect(page.locator("h1")).to_have_text("Diagnoses")
    revoke_key(settings, "brief")
    assert page.reload().status == 401


def test_a_reader_can_change_nothing(page, visit, url, doubtful):
    visit(f"/diagnoses/{doubtful.id}", Role.READ)
    expect(page.locator(".chain")).to_be_visible()
    assert page.locator("main form, [href='/upload']").count() == 0
    assert page.request.post(page.url, form={"outcome": "confirmed"}).status == 403
    archive = {"name": "a.zip", "mimeType": "application/zip", "buffer": b"PK"}
    assert page.request.post(f"{url}/upload", multipart={"bundle": archive}).status == 403


def test_another_site_cannot_send_a_verdict(url, keys, doubtful):
    headers = {"Cookie": f"faultchain_key={keys[Role.WRITE]}", "Origin": "https://example.org"}
    where = f"{url}/diagnoses/{doubtful.id}"
    assert httpx.post(where, data={"outcome": "confirmed"}, headers=headers).status_code == 403


@pytest.mark.parametrize(
    "then", ["https://example.org", "//example.org", "/\\example.org", "/\t/a.org"]
)
def test_a_login_leads_to_no_other_site(url, keys, then):
    response = httpx.post(f"{url}/login", data={"key": keys[Role.READ], "then": then})
    assert response.headers["location"] == "/"


@pytest.mark.parametrize(
    ("path", "status", "said"),
    [
        ("/diagnoses/none", 404, "No diagnosis has an id that starts"),
        ("/jobs/none", 404, "No job has the id"),
        ("/?cursor=none", 422, "It is not from a page."),
        ("/?status=none", 422, "Input should be"),
    ],
)
def test_an_error_is_a_page_too(url, keys, path, status, said):
    response = httpx.get(url + path, headers={"Authorization": f"Bearer {keys[Role.READ]}"})
    assert (response.status_code, said in response.text) == (status, True)
    assert "faultchain " not in response.text.partition("<main>")[2]
    assert response.headers["content-security-policy"].startswith("default-src 'none';")


def test_a_reviewer_is_shown_the_verdict_that_came_first(page, visit, settings, proven):
    id = proven.id
    visit(f"/diagnoses/{id}")
    refusal = Judgement(outcome="confirmed", refuse=["restart"], note=MARKUP)
    give_verdict(settings, id, refusal, "ann")
    page.check("[value=confirmed]")
    page.check("[name='action:restart'][value=approve]")
    page.click("text=Record the verdict")
    expect(page.get_by_role("alert")).to_contain_text("ann gave verdict 1: confirmed, refused")
    assert len(verdicts_on(settings, id)) == 1
    page.click("text=Record the verdict")
    expect(page.locator("#standing")).to_contain_text("Permitted now: restart")


def test_a_pasted_error_is_diagnosed(page, visit):
    visit("/upload")
    page.fill("[name=text]", f"starting\nERROR {MARKUP} went sideways")
    page.click("main button")
    page.wait_for_url("**/diagnoses/*")
    expect(page.locator(".log .cited").first).to_contain_text(f"{MARKUP} went sideways")
