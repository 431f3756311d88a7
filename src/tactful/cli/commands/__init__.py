"""One module per command. `fit_reader.py` is `tactful fit reader`, and its `command` is what runs."""
