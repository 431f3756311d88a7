import tactful


def test_the_verdict_is_the_librarys(client):
    text, style = (
        "The ticket is open. It has a lifetime warranty.",
        {"forbid": ["lifetime"], "prefer": {"ticket": "case"}},
    )
    record = client.post("/v1/check", json={"text": text, "prompt": "Hello", "style": style}).json()
    assert record == {"text": text, **tactful.check(text, prompt="Hello", style=style).to_record()}
    assert record["verdict"] == "block" and record["findings"][0]["suggestion"] == "The case is open."


def test_a_request_names_no_file(client, server):
    (server.folder / "own.toml").write_text("[style]")
    refusal = client.post("/v1/check", json={"text": "Hi", "style": "own.toml"})
    assert refusal.status_code == 422 and "no style named" in refusal.json()["error"]
