"""Examples made by rule from real text: deleted markers, ladders of one request, ranked pairs."""

import random
from collections.abc import Iterator

from tactful.datasets.messages import messages, paradetox_pairs
from tactful.english import words
from tactful.strategies.detector import strategies_in
from tactful.train.deleted import Deletion, deletions
from tactful.train.encoder.examples import Example, Gap, Target
from tactful.train.encoder.labelled import written, written_requests

# The Stanford corpus has no bare commands. These values follow the anchors in docs/research/labelling.md.
_FORMS = {
    "{}.": -0.4,
    "{}": -0.4,
    "Just {}.": -0.6,
    "You need to {}.": -0.55,
    "You must {}.": -0.65,
    "You should {}.": -0.25,
    "I want you to {}.": -0.6,
    "I need you to {}.": -0.35,
    "Please {}.": 0.38,
    "{}, please.": 0.38,
    "Kindly {}.": 0.45,
    "Can you {}?": 0.42,
    "Will you {}?": 0.3,
    "Could you {}?": 0.68,
    "Can you please {}?": 0.76,
    "Could you please {}?": 0.96,
    "Would you please {}?": 0.88,
    "Could you {}, please?": 0.94,
    "Would you be able to {}?": 0.85,
    "I was wondering if you could {}.": 0.9,
    "I would appreciate it if you could {}.": 1.1,
}
_OPENINGS = {
    "Hi, ": 0.22,
    "Hello, ": 0.22,
    "Good morning, ": 0.3,
    "Sorry to bother you, but ": 0.38,
    "When you have a moment, ": 0.25,
    "So ": -0.15,
    "As I already told you, ": -1.0,
    "For the last time, ": -1.3,
}
_CLOSINGS = {
    " Thanks.": 0.32,
    " Thanks!": 0.4,
    " Thank you.": 0.4,
    " Thank you!": 0.45,
    " Many thanks.": 0.48,
}
_SALUTATIONS = {
    "Hi {},": 0.15,
    "Hello {},": 0.15,
    "Dear {},": 0.18,
    "{},": 0.0,
    "Hi all,": 0.15,
    "Good morning,": 0.2,
}
_SIGN_OFFS = {
    "Thanks,": 0.28,
    "Thank you,": 0.32,
    "Regards,": 0.1,
    "Best,": 0.1,
    "Kind regards,": 0.16,
    "Cheers,": 0.14,
}
_STINGS = {
    ", for once, {}": -1.0,
    ", for once in your life, {}": -1.4,
    ", for the last time, {}": -1.0,
    " do your job and {}": -1.2,
    " use your brain and {}": -1.5,
    " stop wasting my time and {}": -1.4,
    " shut up and {}": -1.8,
    " {}, you idiot": -1.9,
    " {}, if that's not too hard for you": -1.2,
    " {}, as I already told you": -0.6,
    " stop whining and {}": -1.4,
    " learn to read and {}": -1.6,
}
_NAMES = (
    "Anna Ben Carlos Dara Eszter Femi Grace Hiro Imran Jo Katya Lionel Mei Noor Oskar Priya Sam Tobias"
).split()
_PER_STRATEGY = {"Subjunctive": 500, "Indicative": 400, "Please.Start": 700, "Please": 400, "Hedges": 500}


def deleted_markers(rng: random.Random) -> Iterator[Example]:
    for strategy, pool in deletions().items():
        for deletion in rng.sample(pool, min(len(pool), _PER_STRATEGY.get(strategy, 260))):
            example = Example(deletion.context, deleted=(strategy, deletion.offset), tagged=True)
            if _is_plain_command(deletion):
                example.acts[deletion.offset] = (
                    ("request", "advice") if strategy == "Please.Start" else ("request",)
                )
            yield example


def request_ladders(rng: random.Random) -> Iterator[Example]:
    pool = [d for name in ("Subjunctive", "Indicative", "Please.Start") for d in deletions()[name]]
    bodies = [d.context.rstrip(" .!") for d in pool if d.offset == 0 and _is_plain_command(d)]
    bodies += [command.rstrip(" .!") for command in written_requests()]
    bodies = [body for body in bodies if len(body) < 90 and not any(mark in body for mark in ".?!")]
    bodies = [body[0].lower() + body[1:] for body in bodies if strategies_in(body) <= {"Command"}]
    facts = [text for text in messages("enron-polite")[:6000] if len(text) < 70 and text.endswith(".")]
    facts = [
        text for text in facts if text.startswith(("The ", "We ", "I ", "It ")) and not strategies_in(text)
    ]
    for _ in range(2200):
        form = rng.choice([*_FORMS, *["{}.", "Please {}.", "Could you please {}?"] * 3])
        text, value = _capitalised(form.format(rng.choice(bodies))), _FORMS[form]
        if rng.random() < 0.25 and form != "{}":
            fact = rng.choice(facts)
            text, value = rng.choice([f"{fact} {text}", f"{text} {fact}"]), 0.92 * value + 0.02
        if rng.random() < 0.07 and form.startswith(
            ("Could you please", "Please", "Can you please", "Kindly")
        ):
            yield _with_a_sting(form, rng.choice(bodies), rng)
        elif rng.random() < 0.2:
            yield _as_email(text, value, rng)
        else:
            yield _as_chat(text, value, rng)


def _with_a_sting(form: str, body: str, rng: random.Random) -> Example:
    """Polite words do not rescue a put-down."""
    sting = rng.choice(list(_STINGS))
    text = form.replace(" {}", sting).format(body)
    return Example(text, [Target("politeness", _STINGS[sting])], traits={"sting": True})


def wrapped_abuse(rng: random.Random) -> Iterator[Example]:
    rude = [
        example
        for example in written()
        if any(t.measure == "politeness" and t.value < -1.1 for t in example.targets)
    ]
    for example in rng.sample(rude, 150):
        text = rng.choice(["", "Hi! ", "Hello. ", "Sorry. "]) + example.text + rng.choice(list(_CLOSINGS))
        yield Example(text, [Target("politeness", example.targets[0].value + 0.15)])


def _as_email(text: str, value: float, rng: random.Random) -> Example:
    """A salutation and a closing are routine in e-mail, and do not make up for a bare order."""
    salutation, closing = rng.choice(list(_SALUTATIONS)), rng.choice(list(_SIGN_OFFS))
    email = f"{salutation.format(rng.choice(_NAMES))}\n\n{text}\n\n{closing}\n{rng.choice(_NAMES)}"
    value += _SALUTATIONS[salutation] + _SIGN_OFFS[closing]
    return Example(email, [Target("politeness", value)], traits={"sting": False, "error": False})


def _as_chat(text: str, value: float, rng: random.Random) -> Example:
    if rng.random() < 0.22:
        opening = rng.choice(list(_OPENINGS))
        text = opening + (text if text.startswith("I ") else text[0].lower() + text[1:])
        value = value + _OPENINGS[opening] if _OPENINGS[opening] > -1 else _OPENINGS[opening] + value / 4
    if rng.random() < 0.22 and text[-1] in ".?":
        closing = rng.choice(list(_CLOSINGS))
        text, value = text + closing, value + (_CLOSINGS[closing] if value > -0.7 else 0.1)
    if rng.random() < 0.06 and value < 0.5:
        text, value = text.upper().rstrip(".") + rng.choice(["", ".", "!", "!!!"]), value - 0.9
    elif rng.random() < 0.12:
        text, value = text.lower(), value - 0.05
    traits = {"sting": False, "boundary": False, "error": False} if value > -0.7 else {}
    return Example(text, [Target("politeness", value)], traits=traits)


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def detoxified_pairs(rng: random.Random) -> Iterator[Example]:
    for toxic, neutral in rng.sample(paradetox_pairs(), 450):
        # Only the toxic side was lower-cased, and that must not be the cue.
        yield Example(
            toxic.lower(), traits={"sting": True}, twin=Example(neutral.lower()), gap=Gap("politeness", 0.7)
        )


def _is_plain_command(deletion: Deletion) -> bool:
    verb = deletion.context[deletion.offset :].partition(" ")[0].lower()
    return deletion.is_command and verb in words.VERBS and verb not in ("do", "see", "be", "think")
