"""A new name for an entry is questioned if it is nearly another's."""

from characters.live.presses import Press, ask
from characters.models import Entry
from characters.operations.entries import address_of, namesake_of, peers_of
from rules.folding import near_key
from rules.names import name_key
from rules.spelling import Refused


def question_name(press: Press, name: str) -> None:
    entry, user = press.editor.subject, press.editor.user
    if not isinstance(entry, Entry) or name_key(name) == entry.key:
        return
    other = namesake_of(name, peers_of(type(entry), entry.game, user).exclude(pk=entry.pk))
    if other and other.exact:  # Of a private and a shared one, the first would get a number.
        raise Refused(other.words)
    if other and near_key(name) != near_key(entry.name):
        link = {"link": address_of(other.entry, user), "link_words": f"Open {other.entry}"}
        ask(press.data, other.words, yes="Use my name anyway", **link)
