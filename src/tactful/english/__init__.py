"""What is known of English: word lists, patterns and inflection, each once. The longer lists are files."""

from pathlib import Path

TABLES = Path(__file__).with_name("tables")
