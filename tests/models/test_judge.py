from tactful.models.judge import default_judge


def test_half_an_emoji_does_not_stop_a_verdict():
    source = "Send me the \ud83d report."
    kept, lost = (
        default_judge().verdict(source, wording, "polite")
        for wording in ("Could you please send me the \ud83d report?", "The lift is closed.")
    )
    assert kept.changed < lost.changed
