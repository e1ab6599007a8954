"""Neither a web page nor a script meant for real Cytoscape can harm the user's files."""

import pytest


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "page.invalid"},
        {"Host": "127.0.0.1.page.invalid"},
        {"Origin": "https://page.invalid"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_web_page_is_refused(http, tmp_path, headers):
    body = {"file": str(tmp_path / "x.cys")}
    reply = http.send("POST", "/commands/session/save as", body, headers=headers)
    assert reply.status_code == 403
    assert "Access-Control-Allow-Origin" not in reply.headers
    assert not list(tmp_path.iterdir())


def test_a_link_or_a_form_cannot_run_a_file_command(http, tmp_path):
    path, file = "/commands/session/save as", str(tmp_path / "x.cys")
    assert http.send("GET", path, file=file).status_code == 500
    form = {"Content-Type": "text/plain"}
    assert http.send("POST", path, {"file": file}, headers=form).status_code == 415
    assert not list(tmp_path.iterdir())


def test_only_the_mocks_own_files_are_replaced_or_removed(http, tmp_path):
    theirs, ours = tmp_path / "thesis.cys", tmp_path / "mock.cys"
    theirs.write_text("years of work")
    assert not http.send("POST", "/session", file=str(theirs)).ok
    assert not http.send("POST", "/commands/filetransfer/removeFile", {"fileName": str(theirs)}).ok
    for _ in range(2):
        http.command("session save as", file=str(ours))
    assert http.command("filetransfer removeFile", fileName=str(ours))["existed"]
    assert [file.read_text() for file in tmp_path.iterdir()] == ["years of work"]


def test_only_sandbox_files_are_sent_back(http, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("secret")
    for body in (
        {"fileName": str(secret)},
        {"sandboxName": "box", "fileName": str(secret)},
        {"sandboxName": str(tmp_path), "fileName": secret.name},
    ):
        assert http.send("POST", "/commands/filetransfer/fromSandbox", body).status_code == 500
