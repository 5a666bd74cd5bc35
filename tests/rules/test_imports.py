import ast
from pathlib import Path

import rules

FORBIDDEN = {"django", "characters", "config"}


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def test_the_rules_import_nothing_from_django_or_the_web_app():
    modules = Path(rules.__file__).parent.rglob("*.py")
    imports = [(path.name, name) for path in modules for name in imported(path)]
    assert ("numbers.py", "fractions") in imports
    assert [pair for pair in imports if pair[1].replace("_", ".").split(".")[0] in FORBIDDEN] == []
