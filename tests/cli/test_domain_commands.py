import csv
import json
from itertools import product
from pathlib import Path

import pytest

from tactful import TactfulError
from tactful.cli.inputs.shop_replies import read_terms

SHOP = Path(__file__).parents[1] / "data/shop.json"
THINGS = list(product(("linen", "wool", "silk", "denim"), ("blazer", "scarf", "skirt", "parka")))
PLAIN = ["The {} {} costs $40.", "We don't have the {} {}.", "I'll add the {} {} to your cart."]
POLITE = [
    "Happy to help! The {} {} is by Fern & Finch.",
    "We're so sorry, we don't have the {} {} today.",
    "Splendid choice! I'll add the {} {} to your bag. Thanks for shopping with us!",
    "Lovely blazer! Thank you, the {} {} is on its way.",
]


def write_replies(path, templates):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = [["007", each.format(*thing)] for each in templates for thing in THINGS]
        csv.writer(file).writerows([["id", "reply"], *rows])


def test_a_fitted_domain_is_used(run_tactful, tmp_path):
    write_replies(tmp_path / "replies.csv", PLAIN + POLITE)
    (tmp_path / "terms.txt").write_text("\ufeffDamn Good Denim\r\n\r\nCafé Noir\r\n", encoding="utf-8")
    done = run_tactful("fit", "domain", "-i", "replies.csv", "--terms", "terms.txt", "-o", "shop.json")
    assert done.returncode == 0, done.stderr
    assert "private" in done.stderr and (tmp_path / "shop.json").stat().st_mode & 0o077 == 0
    domain = json.loads((tmp_path / "shop.json").read_text(encoding="utf-8"))
    assert {phrase["text"] for phrase in domain["phrases"]} == {
        "Happy to help!",
        "We're so sorry,",
        "Splendid choice!",
        "Thanks for shopping with us!",
    }
    assert {"blazer", "parka", "Fern & Finch"} <= set(domain["terms"])
    assert domain["keep"] == ["Damn Good Denim", "Café Noir"]
    means = [bucket["politeness"] for bucket in domain["buckets"]]
    assert len(means) == 10 and means == sorted(means)
    rewritten = run_tactful("rewrite", "--domain", "shop.json", "We don't sell Damn Good Denim.")
    assert rewritten.stdout == "We're so sorry, we don't sell Damn Good Denim.\n"


@pytest.mark.parametrize(
    ("templates", "cause"),
    [(POLITE[:2], "too few"), ([f"The {{}} {{}} costs ${n}." for n in range(4)], "alike in tone")],
)
def test_no_empty_domain_is_written(run_tactful, tmp_path, templates, cause):
    write_replies(tmp_path / "replies.csv", templates)
    done = run_tactful("fit", "domain", "-i", "replies.csv", "-o", "shop.json")
    assert done.returncode == 2 and cause in done.stderr
    assert not (tmp_path / "shop.json").exists()


def test_conversations_may_be_interleaved(run_tactful, tmp_path):
    (tmp_path / "log.csv").write_text("chat,text\n" + "".join(f"{c},It costs $5.\n" for c in "abab"))
    done = run_tactful("rewrite", "-i", "log.csv", "--domain", SHOP, "--group", "chat")
    assert [line.startswith("Hello!") for line in done.stdout.splitlines()] == [True, True, False, False]


def test_a_column_may_hold_what_the_customer_said(run_tactful, tmp_path):
    (tmp_path / "log.csv").write_text("said,text\nHow much is it?,It costs $5.\nIs it free?,It costs $5.\n")
    done = run_tactful("rewrite", "-i", "log.csv", "--domain", SHOP, "--prompt", "said")
    assert [line.startswith("Of course!") for line in done.stdout.splitlines()] == [True, False]


def test_a_term_list_with_no_terms_is_refused(tmp_path):
    (tmp_path / "terms.csv").write_text("price\n5.99\n12.50\n")
    with pytest.raises(TactfulError, match="holds no terms"):
        read_terms(tmp_path / "terms.csv", [])
