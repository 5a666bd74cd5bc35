"""Text without its case, accents and punctuation, for searching and for the one order of names."""

import re
import unicodedata

from rules.names import loose_key

# Letters whose mark Unicode does not take apart, and what people type for them.
_TYPED_AS = str.maketrans(
    dict(zip("øłđðħŧıŋə", "olddhtine", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
_UNSEEN = re.compile("['’‘‚‛ʼʻʹ´`′＇\ufe00-\ufe0f]")  # apostrophes, and the styles of an emoji
# Of Latin and Greek letters. In other scripts a mark may make another letter, as in й and が.
_ACCENTS = re.compile("(?<=[a-zæøα-ω])[\u0300-\u036f]+")
_IN_A_NUMBER = re.compile(r"((?<=\d)[\W_]+(?=\d)|(?<!\w)-(?=\d))")
_MOST_KEPT = 20_000  # of Unicode's million characters


class _Folding(dict[int, str]):
    """A table for `str.translate` that fills itself as characters are met."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", _UNSEEN.sub("", chr(code))).casefold()
        folded = "".join(map(_bare, parts)).translate(_TYPED_AS)
        if len(self) < _MOST_KEPT:
            self[code] = folded
        return folded


def _bare(letter: str) -> str:
    category = unicodedata.category(letter)
    if unicodedata.combining(letter) or category == "Cf":
        return ""
    # The marks that are left are vowels, as in Hindi and Thai.
    return letter if category[0] in "LMN" or category == "So" else " "


_FOLDING = _Folding()


def words_in(text: str) -> list[str]:
    return text.translate(_FOLDING).split()


def spaced(text: str) -> str:
    return f" {' '.join(words_in(text))} "


def alphabetical(text: str) -> str:
    """For sorting: Émile among the Es, and Goblin 9 before Goblin 10.

    It is stored as each thing's `sort_key`, so a change here needs a migration.
    """
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), spaced(text))


def near_key(name: str) -> str:
    """The same for names that differ only in case, spaces, punctuation and accents.

    Numbers keep their signs and points: Ring +1 is not Ring -1, nor 1.5 mm 15 mm.
    """
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", _UNSEEN.sub("", loose_key(name))))
    pieces = _IN_A_NUMBER.split(text.translate(_TYPED_AS))  # words and a number's marks, by turns
    pieces[::2] = ("".join(filter(_is_spelling, words)) for words in pieces[::2])
    pieces[1::2] = (marks.strip() or " " for marks in pieces[1::2])
    return "".join(pieces) or name


def _is_spelling(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "LMNS"
