import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import quote, urlencode

import pytest

from aetio.bootstrap_ui import app
from aetio.bootstrap_ui.guards import Access
from scripts.command import serving
from tests.cli.test_commands import aetio

QUERY = "<>:sciatica is $caused by <>:endometriosis"
TOKEN = "correct-horse-battery"


@pytest.fixture(scope="module")
def server(sample_index, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AETIO_WORK", str(tmp_path_factory.mktemp("work") / "work"))
        with serving("--index", sample_index.folder) as (address, log):
            yield address
            assert "Traceback" not in log.read_text()


def ask(address, path, form=None, **headers):
    with closing(HTTPConnection(address.removeprefix("http://"))) as connection:
        sent = {name.replace("_", "-"): value for name, value in headers.items()}
        sent["Content-Type"] = "application/x-www-form-urlencoded"
        connection.request("POST" if form else "GET", path, form and urlencode(form), sent)
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        return response


def pages(address, path):
    while path:
        page = json.loads(ask(address, path).text)
        yield page
        path = page["next"]


def test_the_api_pages_through_the_commands_records(server, sample_index):
    options = "--index", sample_index.folder, "--format", "json"
    answer, paged = (
        json.loads(aetio("causes", "jaundice", *options).stdout),
        list(pages(server, "/api/causes?symptom=jaundice&limit=5")),
    )
    assert len(paged) > 2
    for name in ("causes", "set_aside"):
        assert [entry for page in paged for entry in page[name]] == answer[name]
    matches = [
        match for page in pages(server, f"/api/search?q={quote(QUERY)}&limit=3") for match in page["matches"]
    ]
    assert matches == json.loads(aetio("search", QUERY, "--limit", 0, *options).stdout)


@pytest.mark.parametrize(
    ("path", "message", "limit"),
    [
        ("/api/causes", "No symptom", None),
        ("/api/causes?symptom=fever&since=soon", "since must be a whole number", None),
        ("/api/causes?symptom=fever&age=old", "infant", None),
        ("/api/causes?symptom=fever&limit=5000", "limit is over its size limit of 1,000", "size"),
        ("/api/causes?" + "symptom=a&" * 11, "10 symptoms", "size"),
        ("/api/search?q=", "empty", None),
        ("/api/search?q=a+%3Ensubjj+b", "Did you mean nsubj", None),
        ("/api/search?q=" + "a" * 100_001, "100,000 characters", "size"),
    ],
    ids=range(8),
)
def test_a_bad_request_says_why(server, path, message, limit):
    response = ask(server, path)
    assert (response.status, json.loads(response.text)["limit"]) == (400, limit)
    assert message in json.loads(response.text)["error"]


def test_a_request_has_a_deadline(sample_index, monkeypatch):
    monkeypatch.setattr(app, "SECONDS", -1)
    client = app.create_app(sample_index, Access()).test_client()
    response = client.get("/api/causes?symptom=jaundice")
    assert (response.status_code, response.json["limit"]) == (503, "deadline")
    assert "deadline" in client.get("/api/search?q=jaundice").json["warning"]


@pytest.mark.parametrize(
    "path",
    [
        "/causes?symptom=%00&shown=0",
        "/causes?symptom=jaundice&kind=zz&group=organ&visit=9&new=1&aside=0",
        "/causes?symptom=zzz,fever&mentioning=%22",
        "/causes/evidence?symptom=fever&key=zz",
        "/causes/evidence",
        "/causes/export?symptom=%E7%99%BA%0D%0A&format=xlsx",
        "/search?q=x:[]&where=x:-1&offset=99999",
        "/search?q=fever&kind=example",
        "/document?id=%FF",
        "/parse?id=invented-01&place=99",
        "/sets/nothing/round",
        "/sets/%00",
        "/nowhere",
    ],
)
def test_no_address_breaks_a_page(server, path):
    assert ask(server, path).status in (200, 400, 404)


def test_only_its_own_names_are_answered(server):
    port = server.rpartition(":")[2]
    hosts = (
        "localhost",
        "[::1]",
        "127.0.0.1",
        "rebound.example",
        "127.0.0.1.example",
        "localhost@rebound.example",
    )
    assert [ask(server, "/", Host=f"{host}:{port}").status for host in hosts] == [
        200,
        200,
        200,
        400,
        400,
        400,
    ]


def test_only_its_own_pages_can_change_anything(server):
    form = {"about": "jaundice", "action": "save"}
    for headers in (
        {},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": server, "Sec_Fetch_Site": "same-site"},
    ):
        assert ask(server, "/causes", form, **headers).status == 403
    assert "Saved symptoms" not in ask(server, "/").text
    assert ask(server, "/causes", form, Origin=server).status == 303
    assert "Saved symptoms" in ask(server, "/").text
    assert ask(server, "/sets", {"name": "a" * (2 << 20)}, Origin=server).status == 413


def test_every_answer_has_the_policy(server):
    for path in ("/", "/nowhere", "/static/base.css", "/api/symptoms?q=j"):
        policy = ask(server, path).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_twenty_clients_at_once(server):
    ask(
        server, "/sets", {"name": "busy", "effect": "jaundice", "cause": "choledocholithiasis"}, Origin=server
    )

    def visit(number):
        form = {"action": "seeds", "verdict": "right", "effect": "fever", "cause": f"germ {number}"}
        paths = "/causes?symptom=jaundice", f"/search?q={quote(QUERY)}", "/sets/busy"
        return [
            ask(server, "/sets/busy", form, Origin=server).status,
            *(ask(server, path).status for path in paths),
        ]

    with ThreadPoolExecutor(20) as clients:
        assert list(clients.map(visit, range(20))) == [[303, 200, 200, 200]] * 20
    assert "Seeds: 21" in ask(server, "/sets/busy").text


@pytest.mark.parametrize(
    ("host", "names"),
    [("0.0.0.0", []), ("", []), ("::", []), ("192.0.2.7", []), ("127.0.0.1", ["lab.example"])],
)
def test_whatever_others_can_reach_gets_a_token(host, names):
    assert len(Access.choose(host, names, None).token) > 40
    assert Access.choose("localhost", [], None).token is None


def test_a_token_guards_everything(sample_index):
    with serving("--index", sample_index.folder, "--name", "lab.example", "--token", TOKEN) as (address, log):
        paths = (
            "/",
            "/api/causes?symptom=jaundice",
            "/causes/export?symptom=jaundice",
            "/document?id=invented-01",
        )
        for headers in ({}, {"Authorization": "Bearer wröng"}, {"Cookie": "aetio_access="}):
            assert {ask(address, path, **headers).status for path in paths} == {401}
        assert ask(address, "/sign-in", {"token": "wrong"}, Origin=address).status == 401
        signed = ask(address, "/sign-in", {"token": TOKEN, "next": "//elsewhere.example"}, Origin=address)
        assert signed.headers["Location"] == "/"
        for headers in (
            {"Authorization": f"Bearer {TOKEN}"},
            {"Cookie": signed.headers["Set-Cookie"].split(";")[0]},
        ):
            assert {ask(address, path, Host="lab.example", **headers).status for path in paths} == {200}
        assert TOKEN not in log.read_text() + signed.headers["Set-Cookie"]


def test_a_taken_port_is_one_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in aetio("serve", "--port", taken.getsockname()[1], status=1).stderr


def test_a_known_name_keeps_its_comma_and_a_pasted_column_is_one_list(server):
    assert "Explains" not in ask(server, "/causes?symptom=Jaundice,+Obstructive").text
    found = json.loads(
        ask(
            server, "/api/search?" + urlencode({"q": "x:{d}", "lists": "{d} =\r\nhepatitis A\r\nmalaria"})
        ).text
    )
    assert found["pattern"] == 'x:"hepatitis a"|malaria'
