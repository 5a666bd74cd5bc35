"""Section 15 as checks on one update. They use none of the comparison's own code."""

from dataclasses import fields, replace

from rules.abilities import Ability
from rules.editions.lines import APART, OURS, THEIRS
from rules.editions.places import by_place, list_of, placed, referring
from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.names import name_key
from rules.references import SHELVES

# What may be held back, though only the author changed it, since the game would not be sound.
HINDERED = {"role", "disability", "abilities", "walk_above", "stop_above"}
HINDERED |= {"min_occupations", "max_occupations"}


def values_of(part):
    return {each.name: _value(getattr(part, each.name)) for each in fields(part) if each.compare}


def _value(held):
    if isinstance(held, tuple):
        return sorted(map(repr, map(_value, held)))
    return values_of(held) if hasattr(held, "__dataclass_fields__") else held


def contents(game):
    """Of a game with keys, in a form that ignores the order of its lists."""
    return game.rules, game.description, {place: values_of(e) for place, e in by_place(game)}


def random_answers(lines, chance):
    keys = [offer.key for line in lines for offer in line.offers if offer.clash]
    answers = {key: chance.choice((OURS, THEIRS)) for key in keys if chance.random() < 0.7}
    for line in lines:
        if line.question:
            answers[line.place] = chance.choice(list(line.question.options))
    return answers


def check_reads_back(game):
    assert contents(read_game(write_game(game))[0]) == contents(game)


class _Links(dict):
    def __missing__(self, place):
        return f"lacking {place}"


class Promises:
    """`before` and `after` are each the game, with keys, and its links."""

    def __init__(self, last, edition, before, after, lines, answers):
        (self.game, self.old_links), (self.result, self.links) = before, after
        self.editions, self.answers = (last, edition), answers
        self.lines = {line.place: line for line in lines}
        self.ours, self.after = placed(self.game), placed(self.result)
        links = _Links(self.old_links | self.links)
        self.last, self.theirs = (
            {place: referring(each, links) for place, each in placed(version).items()}
            for version in self.editions
        )

    def check(self):
        check_reads_back(self.result)
        assert self.ours.keys() <= self.after.keys(), "An update deletes nothing."
        held = {place: own for place, own in self.links.items() if own in self.after}
        assert len(set(held.values())) == len(held), "No two of the author's are one here."
        for own in self.ours.keys() - set(held.values()):
            assert values_of(self.after[own]) == values_of(self.ours[own])
        assert self.after.keys() - self.ours.keys() <= set(held.values())
        for place in self.theirs.keys() | self.last.keys():
            self._check_entry(place, held.get(place))
        self._check_whole_game()
        self._check_order(held)

    def _check_entry(self, place, own):
        if own is None:  # Only what the game has deleted, or the author removed, may be lacking.
            assert place in self.last
            assert place not in self.theirs or self.old_links.get(place) not in self.ours
        elif own not in self.ours:
            self._check_added(place, own)
        elif place in self.last and self.old_links.get(place) == own:
            theirs = self.theirs.get(place) or self._removed(self.last[place])
            versions = self.last[place], theirs, self.ours[own], self.after[own]
            self._check_values(place, *map(values_of, versions))
        elif place in self.theirs:
            self._check_met(place, own)

    def _removed(self, last):
        if hasattr(last, "shared"):
            return replace(last, shared=False)
        if isinstance(last, Ability) and last.role in {a.role for a in self.editions[1].abilities}:
            return replace(last, retired=True, role=None)
        return replace(last, retired=True)

    def _offer(self, place, field):
        offers = self.lines[place].offers if place in self.lines else []
        return next((each for each in offers if each.field == field), None)

    def _is_chosen(self, place, field):
        return self.answers.get(f"{place}#{field}", self.answers.get(place)) == THEIRS

    def _check_values(self, place, last, theirs, ours, after):
        for field in last:
            offer, about = self._offer(place, field), (place, field)
            if theirs[field] in (last[field], ours[field]):
                assert after[field] == ours[field], about
                continue
            made_up = field == "name" and ours[field].startswith(f"{last[field]} (")
            clash = ours[field] != last[field] and not made_up
            assert offer, about
            if offer.hindrance:
                assert field in HINDERED, about
                assert (offer.clash, after[field]) == (True, ours[field]), about
                continue
            assert offer.clash == clash, about
            if clash and not self._is_chosen(place, field):
                assert after[field] == ours[field], about
            elif field == "name":
                self._check_name(place, theirs[field], after[field])
            else:
                assert after[field] == theirs[field], about

    def _check_name(self, place, wanted, given):
        if given != wanted:
            shelf = SHELVES[list_of(place)]
            others = [each for p, each in self.after.items() if SHELVES.get(list_of(p)) == shelf]
            assert given.startswith(f"{wanted} (")
            assert name_key(wanted) in {name_key(each.name) for each in others}

    def _check_added(self, place, own):
        theirs, after, line = (
            values_of(self.theirs[place]),
            values_of(self.after[own]),
            self.lines[place],
        )
        self._check_name(place, theirs.pop("name"), after["name"])
        lacking = {field for field in theirs if theirs[field] != after[field]}
        assert lacking <= ({"role", "abilities"} if line.notes else set())
        assert place not in self.last or line.notes or self.answers.get(place) == THEIRS

    def _check_met(self, place, own):
        """Nobody can tell who changed what, so the game's stands, or the clash is shown."""
        theirs, ours, after = map(values_of, (self.theirs[place], self.ours[own], self.after[own]))
        was_linked = own in self.old_links.values()
        for field in ours:
            if after[field] != ours[field] and not self._is_chosen(place, field):
                made_up = field == "name" and ours[field].startswith(f"{theirs[field]} (")
                assert was_linked, (place, field)
                assert made_up or field in ("retired", "shared"), (place, field)
        if self.answers.get(place) == APART:
            assert name_key(ours["name"]) != name_key(theirs["name"])

    def _check_whole_game(self):
        versions = (*self.editions, self.game, self.result)
        self._check_values("cover", *({"description": each.description} for each in versions))
        rulesets = [each.rules for each in versions]
        rules = [values_of(each) for each in rulesets]
        if len({each.preset for each in rulesets}) > 1:
            # Of what a preset sets, only house rules are checked here. The examples have the rest.
            last, theirs, ours, after = (each.house_rules.get("cp_unit") for each in rulesets)
            if last == theirs and ours:
                assert self.result.rules.cp_unit == ours
            assert last or theirs or ours or not after
            rules = [each | {"cp_unit": None, "fractions": None} for each in rules]
        self._check_values("rules", *rules)

    def _check_order(self, held):
        linked = (self.last, self.old_links), (self.theirs, held)
        orders = [[links.get(place) for place in _notes(each)] for each, links in linked]
        orders += [_notes(self.ours), _notes(self.after)]
        own_before, own_after = ([o for o in each if o not in orders[1]] for each in orders[2:])
        assert own_after == own_before
        common = set(orders[0]).intersection(*orders)
        last, theirs, ours, after = ([o for o in each if o in common] for each in orders)
        taken = theirs != last and (ours == last or self.answers.get("order") == THEIRS)
        assert after == (theirs if taken else ours)


def _notes(parts):
    return [place for place in parts if list_of(place) == "notes"]
