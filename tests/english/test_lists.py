import ast
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import tactful

SOURCE = Path(tactful.__file__).parent


def test_no_word_list_is_written_inside_rewriting():
    files = list((SOURCE / "rewriting").rglob("*.py"))
    assert files and [path.name for path in files if "word_set(" in path.read_text(encoding="utf-8")] == []


def test_each_list_stands_once():
    names = defaultdict(list)
    for path in (SOURCE / "english").glob("[a-z]*.py"):
        module = import_module(f"tactful.english.{path.stem}")
        for statement in ast.parse(path.read_text(encoding="utf-8")).body:
            name = statement.targets[0].id if isinstance(statement, ast.Assign) else ""
            if isinstance(value := getattr(module, name, None), frozenset):
                names[value].append(name)
    assert names and [same for same in names.values() if len(same) > 1] == []
