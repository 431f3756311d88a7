import tactful


def test_an_agents_assent_is_no_sarcasm():
    assert not tactful.check("Sure, I've added them to your cart.").findings


def test_an_assent_does_not_hide_a_dig():
    assert tactful.check("Sure, blame everyone but yourself.").findings
