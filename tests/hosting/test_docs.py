import re
import shlex

from characters.hosting.serving import THREADS
from tests.hosting.sites import ROOT

GUIDE = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")


def test_the_commands_that_the_guide_shows_work(site):
    for block in re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL):
        exported = dict(re.findall(r"^export (\w+)=(.*)", block, re.MULTILINE))
        for line in re.findall(r"^mano\b(.*)", block, re.MULTILINE):
            words = shlex.split(line)
            if words and not words[0].startswith("-"):
                assert site.output(*words, **exported)
            else:
                with site.serving(*words, **exported) as server:
                    assert server.admin_link


def test_the_guide_lists_exactly_the_variables_that_are_read():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "config").glob("*.py"))
    read = re.findall(r'\b(?:text|switch|count)\("([A-Z_]+)"', source)
    assert {*re.findall(r"^\| `([A-Z_]+)` \|", GUIDE, re.MULTILINE)} == {*read}


def test_the_guide_gives_the_real_numbers_of_threads_and_connections(settings):
    words = " ".join(GUIDE.split())
    assert f"processes {THREADS} threads" in words
    assert (
        "a pool of {min_size} to {max_size} connections".format(**settings.POSTGRESQL_POOL) in words
    )
