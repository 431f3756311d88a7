"""Compares two corpora: `tally` gathers scores, `compare` tests them, `html_report` shows them."""
