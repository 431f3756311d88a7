"""One case for each kind of edit and each kind of fault."""

from functools import partial

import pytest

import tactful

by_markers = partial(tactful.rewrite, engine="edits")


def rewritten(text, to="polite", **options):
    return by_markers(text, to, **options).rewrite


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Send me the Q3 report by 5pm.", "Could you please send me the Q3 report by 5pm?"),
        ("You need to resend the contract.", "Could you please resend the contract?"),
        ("I need the report by Friday.", "Could I please have the report by Friday?"),
        ("Hi Tom, we need an answer ASAP!", "Hi Tom, could we please have an answer ASAP?"),
        ("Need the figures by 4.", "Could I please have the figures by 4?"),
        ("I expect a reply by noon.", "Could I please have a reply by noon?"),
        ("i need the keys by 6", "could i please have the keys by 6?"),
        ("I want you to sign the form.", "Could you please sign the form?"),
        ("SEND THE PDF TODAY!!!", "Could you please send the PDF today?"),
        ("Dana, fix the damn printer.", "Dana, could you please fix the printer?"),
        ("Fix the printer, you idiot.", "Could you please fix the printer?"),
        ("send me the slides", "could you please send me the slides?"),
        ("send me the slides .", "could you please send me the slides ?"),
        ("Book by 2 May to get your discount.", "Please book by 2 May to get your discount."),
        ("Click the link to reset your password.", "Please click the link to reset your password."),
        ("Fix the page or we cannot launch.", "Please fix the page or we cannot launch."),
        ("You must not rename the 2 folders.", "Please do not rename the 2 folders."),
        ("As I already told you, the window closed on 4 June.", "The window closed on 4 June."),
        ("SHIP IT TO THE US BY MAY 5", "Could you please ship it to the US by May 5?"),
        ("## Delete a user\n\nOpen the Users tab.", "## Delete a user\n\nPlease open the Users tab."),
        ("Just send it to Ann.", "Could you please send it to Ann?"),
        ("I want a refund.", "I would like a refund."),
        ("Reply YES to keep it or NO to cancel.", "Please reply YES to keep it or NO to cancel."),
        ("Resend the file, ref. AB-204, by noon.", "Could you please resend the file, ref. AB-204, by noon?"),
        ("Name your files or lose them.", "Please name your files or lose them."),
        ("Your draft is {name}. Do not rename it.", "Your draft is {name}. Please do not rename it."),
        ("Have you sent the invoice yet?", "Have you had a chance to send the invoice yet?"),
        ("P.S. Don't lock gate 2.", "P.S. Please don't lock gate 2."),
    ],
)
def test_polite(text, start):
    assert rewritten(text).startswith(start)


@pytest.mark.parametrize(
    ("question", "clause"),
    [
        ("Why did you change the schedule?", " why you changed the schedule?"),
        ("Where is my order?", " where my order is?"),
        ("How do I reset my PIN?", " how to reset my PIN?"),
        ("When does the shop close?", " when the shop closes?"),
        ("Why hasn't the parcel arrived?", " why the parcel hasn't arrived?"),
        ("Why isn’t the report ready?", " why the report isn’t ready?"),
        ("Where is this payment from?", " where this payment is from?"),
        ("What countries are getting support?", " what countries are getting support?"),
        ("What was the $1 charge for on my statement?", " what the $1 charge was for on my statement?"),
        ("where is my parcel", " where my parcel is?"),
        ("How come the fee went up?", " why the fee went up?"),
        ("Why you changed my seat?", " why you changed my seat?"),
        ("Who left the pallet in the lobby?", " who left the pallet in the lobby?"),
    ],
)
def test_a_blunt_question_is_put_in_statement_order(question, clause):
    assert clause in rewritten(question)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hi, could you please fix the login page? Thank you!", "Fix the login page."),
        (
            "I'm so sorry to bother you, but would you possibly mind sending me the agenda?",
            "Send me the agenda.",
        ),
        ("Would you be so kind as to forward invoice INV-2093?", "Forward invoice INV-2093."),
        ("If you have a moment, it would be great if you could water the plants.", "Water the plants."),
        ("I was wondering if you could call Ann, please.", "Call Ann."),
        ("Hi Ann,\n\nCould you please sign it?\n\nThanks,\nBo", "Hi Ann,\n\nSign it.\n\nThanks,\nBo"),
        ("Thanks for the map. It is probably out of date.", None),
        ("Would you like some tea?", None),
        ("Thanks!", None),
        ("Can you help?", None),
        ("Can you help with the tables?", None),
        ("That is all I want for now and thanks.", "That is all I want for now."),
        ("Would you mind closing the door and locking it?", "Close the door and lock it."),
        ("Could you add a Please Wait screen?", "Add a Please Wait screen."),
        ("I'm really, really sorry, I can't find the file.", "I can't find the file."),
        ("I may be wrong, and I'm no expert, but it leaks.", "I may be wrong, but it leaks."),
        ("I hate to be a pest, but I'd love it if you could sign the form.", "Sign the form."),
        ("Please find the invoice attached.", None),
        ("Please to send me the contract.", None),
        ("Invite whoever you please.", None),
        ("**Please** rebase.", None),
    ],
)
def test_direct(text, expected):
    assert rewritten(text, "direct") == (expected or text)


@pytest.mark.parametrize("text", ["Sign the form.", "Hi, could you please sign the form? Thank you!"])
@pytest.mark.parametrize("to", ["neutral", 0.35])
def test_a_number_is_reached_from_either_side(text, to):
    result = by_markers(text, to)
    assert result.status == "reached"
    assert result.after == pytest.approx(0.35, abs=0.15)
    assert result.after == tactful.score(result.rewrite).politeness


@pytest.mark.parametrize(
    "text", ["The office is closed on 1 January.", "Could you please send it? Thanks!", ""]
)
def test_what_needs_nothing_is_unchanged(text):
    result = by_markers(text)
    assert (result.rewrite, result.edits, result.status) == (text, (), "unchanged")


@pytest.mark.parametrize(
    "text",
    [
        "Delete that branch and we lose everything.",
        "Please accept my apologies.",
        "Please find the invoice attached.",
        "Order shipped yesterday.",
        "You sent no receipt, so claim C-481 has been closed.",
        "gluten free places near me",
        "talk to a human",
        "Why is sleep important\n\nIt restores the body.",
        "Yes, please do.",
        "Can you use a looser definition?",
        "Can someone who knows the rules please correct it? Thanks.",
    ],
)
def test_what_only_looks_like_a_request_keeps_its_form(text):
    assert text[1:] in rewritten(text, "very-polite")


@pytest.mark.parametrize("to", ["polite", "very-polite"])
def test_courtesy_is_not_pasted_on_abuse(to):
    result = by_markers("🎉 You are useless.", to)
    assert (result.rewrite, result.status) == (result.text, "closest")
    assert [result.text[w.start : w.end] for w in result.warnings if w.code == "reword"] == [
        "You are useless"
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Shut up about the policy and give me my £120 back.",
        "Do your job and reset my PIN.",
        "Stop making excuses and pay the invoice.",
        "Fix it or I'm leaving.",
    ],
)
def test_an_order_that_would_still_sting_takes_no_please(text):
    result = by_markers(text)
    assert (result.rewrite, result.ready, result.warnings[0].code) == (text, False, "reword")


@pytest.mark.parametrize(
    "text",
    ["You must not take more than 2 tablets.", "Leave the house now. Call 911.", "Stop touching me."],
)
@pytest.mark.parametrize("to", ["polite", "very-polite"])
def test_a_safety_instruction_or_a_boundary_is_not_softened(text, to):
    assert rewritten(text, to) == text


@pytest.mark.parametrize(
    "text", ["Reply YES to keep it or NO to cancel.", "## Delete a user\n\nOpen the Users tab."]
)
def test_a_please_does_not_turn_an_instruction_into_a_favour(text):
    once = rewritten(text)
    assert "Please" in once and "?" not in once and "Thanks" not in once
    assert rewritten(once) == once


def test_a_question_with_two_marks_is_no_plain_statement():
    assert "??" not in rewritten('What do you mean by "phase two"??')


def test_a_noun_is_not_taken_for_the_verb_after_a_negated_be():
    assert "2.4 build" in rewritten("Why isn’t the 2.4 build on staging yet?")


def test_a_placeholder_at_the_start_does_not_make_a_message_lower_case():
    assert rewritten("{name}, send me the report.", "very-polite").endswith(("? Thanks!", "? Thank you!"))


def test_courtesy_that_cannot_be_cut_is_not_reported_as_arrived():
    assert by_markers("Thank you so much for the wonderful gift.", "neutral").status == "closest"


@pytest.mark.parametrize(
    "text",
    [
        "You don't have to attend, but don't cancel the room unless Fenna agrees.",
        "You don't need a ticket, but don't be late.",
        "You are welcome to reply, but cutting up paragraphs is not acceptable.",
        "You won't be charged, so don't call again.",
    ],
)
def test_good_news_is_not_regretted(text):
    assert rewritten(text, "very-polite").startswith("You ")


@pytest.mark.parametrize("text", ["I don't consider you a troll.", "I won't delete it again."])
def test_a_comfort_or_a_promise_is_not_regretted(text):
    assert rewritten(text, "very-polite") == text


def test_other_languages_are_left_alone():
    result = by_markers("Envíame el informe antes de las cinco.")
    assert (result.edits, result.status, result.warnings[0].code) == ((), "closest", "not-english")


def test_an_email_gets_one_greeting_and_one_thanks_where_people_put_them():
    email = "Dana,\r\n\r\nSend me the report. Book room 5.\r\n\r\nRegards,\r\nBo\r\n\r\n> Fix it."
    result = by_markers(email, "very-polite", alternatives=3)
    versions = [result.rewrite, *(other.rewrite for other in result.alternatives)]
    assert any(version.startswith(("Hi Dana,\r\n\r\n", "Hello Dana,\r\n\r\n")) for version in versions)
    assert any(version.endswith("!\r\n\r\nRegards,\r\nBo\r\n\r\n> Fix it.") for version in versions)
    for version in versions:
        again = tactful.score(by_markers(version, 2.5).rewrite)
        found = [marker.strategy for marker in again.markers]
        assert found.count("Greeting") <= 1 and found.count("Gratitude") <= 1


def test_a_list_of_tasks_gets_one_please():
    steps = "1) Uninstall the old client.\n2) Install version 6.2.\n3) Sign in with your work address."
    assert rewritten(steps).lower().count("please") == 1


def test_an_order_deep_in_an_email_is_found():
    email = (
        "Lucan,\n\nI've now asked for the source files on 3, 10 and 17 April. You have been paid in full and "
        "they belong to us.\n\nI'm not interested in hearing how busy you are. Upload them to the shared "
        "folder tonight.\n\nAlso, the logo you delivered is the wrong shade of green.\n\nVerity"
    )
    assert "please upload them" in rewritten(email).lower()


def test_a_kept_letter_is_not_found_in_a_contraction():
    assert rewritten("That's a bad plan.", keep="S") == "I think that's a bad plan."


def test_kept_terms_stay_exactly():
    assert "Damn Good Coffee" in rewritten("Order the Damn Good Coffee beans.", keep="Damn Good Coffee")
    assert "SUPER SAVER" in rewritten("CANCEL MY SUPER SAVER PLAN", keep=["super saver"])


def test_a_long_sentence_is_all_there():
    body = "the report on " + " and ".join(f"item{n}" for n in range(300)) + "."
    assert body in rewritten(f"Send {body}")


def test_alternatives_differ():
    result = by_markers("Send me the report.", alternatives=3)
    assert len({result.rewrite, *(other.rewrite for other in result.alternatives)}) == 4


@pytest.mark.parametrize(
    ("text", "formality", "expected"),
    [
        ("hey, i can't come tmrw :(", "formal", "Hello, I cannot come tomorrow."),
        ("It's been fixed, thx!!", "formal", "It has been fixed, thank you."),
        ("can u send the info", "formal", "Can you send the information?"),
        ("The gov't can't pay.", "formal", "The gov't cannot pay."),
        ("Thank 🙂 you for the file.", "casual", "Thank 🙂 you for the file."),
        ("Isn't Ann's car here?", "formal", "Isn't Ann's car here?"),
        ("Hello, I do not require it prior to 5 May.", "casual", "Hi, I don't need it before 5 May."),
        ("Yes, I am. I have a Purchase Order.", "casual", "Yes, I am. I have a Purchase Order."),
    ],
)
def test_formality(text, formality, expected):
    result = by_markers(text, formality=formality)
    assert result.rewrite == expected
    if result.edits:
        assert (result.formality_after > result.formality_before) == (formality == "formal")


def test_formality_and_politeness_together():
    assert rewritten("send me ur slides tmrw", formality="formal").startswith(
        "Could you please send me your slides tomorrow?"
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"to": "nice"}, "not a level"),
        ({"to": float("nan")}, "not a level"),
        ({"to": 4}, "not a level"),
        ({"formality": "posh"}, "not a formality"),
        ({"avoid": "Politeness"}, "no strategy named"),
        ({"planner": "magic"}, "no planner named"),
        ({"planner": "retrieval"}, "--examples"),
        ({"engine": "nowhere"}, "not an engine"),
        ({"verify": True}, "--translator"),
        ({"alternatives": 9}, "0 to 3"),
        ({"colour": "red"}, "no option"),
    ],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises(tactful.TactfulError, match=cause):
        tactful.rewrite("Send it.", **options)


@pytest.mark.parametrize(
    "text",
    [
        "Can you send the report? I need it by Friday.",
        "I need the money.",
        "I need this approved by my manager.",
        "I need the toilet now.",
        "I need the car to be ready by noon.",
    ],
)
def test_a_need_that_demands_nothing_of_the_reader_stays_a_need(text):
    assert text[text.index("I need") :] in rewritten(text)


@pytest.mark.parametrize(
    ("text", "misfit"),
    [
        ("Get me the numbers before the board meeting, I'm not going to ask again.", "Thanks"),
        ("This is so bad! I need it cancelled now.", "I think"),
        ("The ATM won't give me my card back. I need it back now!", "I'm afraid"),
        ("I don't see why not. Just confirm that I have your order right.", "I'm afraid"),
        ("I do not care about the price range or location.", "I'm afraid"),
        ("Send the letter to John F. Kennedy by noon.", "F?"),
        ("Mum, pick me up at 6 xx", "xx?"),
        ("Give us a ring when you're free, ta.", "Thanks"),
        ("Check the logs, something's off.", "?"),
        ("Help yourself to the leftovers.", "?"),
        ("Expect a reply by noon.", "?"),
        ("Stop being so dramatic.", "Thanks"),
        ("Can you make it on Tuesday?", "please"),
        ("Get out of the building, there's a fire!", "Thanks"),
        ("I can't help wondering how you installed it. Did it come bundled?", "I'm afraid"),
        ("Their address is 52 Mill Road, phone number 01223 248882.", "please"),
        ("Send the form to the Fin. and Admin. office.", "Fin?"),
    ],
)
def test_no_courtesy_that_would_ring_false(text, misfit):
    assert misfit not in rewritten(text)


@pytest.mark.parametrize(
    "name",
    [
        "v20.1",
        "iOS17.2",
        "Fig.3b",
        "main.zig",
        "Yahoo! Finance",
        "Chips Ahoy! cookies",
        "ASP.NET",
        "*.log",
        "x!=y",
        "max. 20",
        "Smith v. Jones",
    ],
)
@pytest.mark.parametrize("level", ["direct", "polite", "very-polite"])
def test_a_mark_inside_a_name_stays(name, level):
    for text in (f"Send me the notes on {name}.", f"Could you send me the notes on {name} today?"):
        assert name in rewritten(text, level)


@pytest.mark.parametrize(
    "text",
    [
        "Booked the room. Put it in the calendar.",
        "Update from finance: spend down 4%.",
        "Remove the lock and you get a race condition.",
        "Do let me know if that suits.",
        "Could you make it to the party?",
    ],
)
@pytest.mark.parametrize("level", ["direct", "polite"])
def test_what_only_looks_like_an_order_stays(text, level):
    assert rewritten(text, level) == text


def test_every_verb_of_a_list_follows_its_frame():
    text = "Would you mind printing it, signing it, and sending it back?"
    assert rewritten(text, "direct") in (
        "Print it, sign it, and send it back.",
        "Please print it, sign it, and send it back.",  # Where the bare orders would sound rude.
    )


def test_a_shouted_name_that_owns_something_keeps_a_capital():
    assert "Hix's idol" in by_markers("SEND ME THE PHOTOS, I AM STILL HIX'S IDOL").rewrite


def test_shorthand_beside_other_shorthand_is_spelled_out():
    result = tactful.rewrite("gtg, ppl r waiting, will call l8r", formality="formal", engine="edits")
    assert result.rewrite.startswith("I have to go, people are waiting, will call later")
