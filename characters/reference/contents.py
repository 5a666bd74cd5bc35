"""The reference as it is read on a screen: a chapter at a time, and by searching."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from characters.web.search import matching
from rules.reference import INDEX, Reference, Topic
from rules.reference.passages import RuleTable


class Chapter(NamedTuple):
    title: str
    topics: list[Topic]
    following: str  # the next one's title


class Match(NamedTuple):
    topic: Topic
    excerpt: str


def chapters_of(reference: Reference) -> list[Chapter]:
    """The turn systems that the game does not use wait at the back."""
    topics = {
        title: [each for each in listed if each.in_use]
        for title, listed in reference.chapters.items()
    }
    topics["Other turn systems"] = [each for each in reference.topics.values() if not each.in_use]
    titles = pairwise([*topics, "About these rules"])
    return [Chapter(title, topics[title], following) for title, following in titles]


def search(query: str, reference: Reference) -> list[Match]:
    """The topics, best first, each with the sentence that matches best."""
    lines = {topic.slug: list(_lines(topic)) for topic in reference.topics.values()}
    texts = {
        slug: f"{topic.title} {INDEX.get(slug, '')}\n{' '.join(lines[slug])}"
        for slug, topic in reference.topics.items()
    }
    found = []
    for slug in matching(query, texts):
        best = matching(query, dict(enumerate(lines[slug]))) or [0]
        found.append(Match(reference.topics[slug], lines[slug][best[0]]))
    return sorted(found, key=lambda match: not match.topic.in_use)


def _lines(topic: Topic) -> Iterator[str]:
    for passage in topic.passages:
        if isinstance(passage, RuleTable):
            yield from (f"{row[0]}: {', '.join(filter(None, row[1:]))}" for row in passage.rows)
            yield ", ".join(passage.heads)
        else:
            heading = getattr(passage, "optional", "")
            text = f"{heading}: {passage.text}" if heading else passage.text
            yield from re.split(r"(?<=\.) ", text)
