from dataclasses import asdict

import tactful
from tactful.measure.flat import flat_columns


def test_each_scale_of_the_rubric_has_its_column():
    score = tactful.score("Could you please send the report?")
    scales = {name: value for name, value in flat_columns(score.to_record()).items() if "rubric" in name}
    assert scales == {f"rubric_{scale}": value for scale, value in asdict(score.rubric).items()}


def test_a_message_with_no_score_has_the_same_columns_and_no_numbers():
    scored, blank = (flat_columns(tactful.score(text).to_record()) for text in ("Thanks!", ""))
    assert blank == dict.fromkeys(scored)
