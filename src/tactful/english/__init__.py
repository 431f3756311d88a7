"""What is known of English: word lists, abbreviations and inflection, each once."""
