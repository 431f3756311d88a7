"""Public corpora: address, checksum, licence and loader."""
