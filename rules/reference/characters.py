"""Points, abilities, occupations and the body."""

from fractions import Fraction

from rules.abilities import DISABILITY_LIMIT, Ability, Ratings, rate
from rules.abilities import health as health_of
from rules.body import reach_price, speed_bonus_price
from rules.game import Game
from rules.numbers import HALF, show
from rules.reference.passages import OURS, WIKI, Example, Passages, Rule, RuleTable, optional
from rules.scale import triangle
from rules.suggest.aims import AIM_HELP, AIMS


def numbers(game: Game) -> Passages:
    rules = game.rules
    levels = range(1, 9)
    between = Fraction(5, 2)
    yield Rule("Keep fractions as they fall, and round only where a rule tells you to.")
    yield Rule(
        "None means that the thing is absent, which differs from having it at 0. With flight 0 you "
        "can just leave the ground; with flight None you never do."
    )
    yield Rule(
        "Most prices follow one scale, on which each level costs a step more than the one before. "
        "A level below zero gives back what the same level above zero would cost."
    )
    yield RuleTable(
        ("Level", *map(show, levels)), [("CP", *(show(rules.cp(triangle(n))) for n in levels))]
    )
    yield optional(
        "Fractions",
        "fractions",
        rules.fractions,
        "Attributes, levels, bonuses and damage may fall between whole numbers. Part of a level "
        f"costs that part of the step: level {show(between)} is "
        f"{rules.show_cp(triangle(between))}. Masses, lengths and prices can be fractions in any "
        "game, and counts in none.",
    )


def points(game: Game) -> Passages:
    rules = game.rules
    bought = "the template, the abilities" + (", the traits that you buy" if game.traits else "")
    yield Rule(
        f"Prices are in character points (CP). The first level on the scale is {rules.show_cp(1)}.",
        options=("cp_unit",),
    )
    yield Rule(
        f"A new character has {rules.show_cp(rules.budget)}. The template comes out of that; "
        "equipment does not.",
        WIKI,
        ("budget",),
    )
    yield Rule(
        f"Add up {bought} and the body, and take off what disabilities give "
        "back. What is left of the budget, with any CP earned in play, is yours to spend. The game "
        "master’s own characters have no budget, and the game master may waive any limit."
    )


def abilities(game: Game) -> Passages:
    rules = game.rules
    yield Rule(
        "Your modifier in an ability is what the template gives plus the levels that you buy. "
        "With neither, it is 0."
    )
    yield Rule(
        "Levels are priced on the scale from the first one that you buy, however much the template "
        f"gives. You may buy up to {show(rules.max_level)} in one ability.",
        WIKI,
        ("max_level",),
    )
    yield Example(
        f"Three levels cost {rules.show_cp(triangle(3))}. On top of a template’s +2 they make +5."
    )
    yield Rule("A template can set a lower limit, and an ability can allow only certain levels.")
    many, refund = rules.max_disabilities, rules.max_disability_points
    yield Rule(
        f"A disability, of up to {DISABILITY_LIMIT} levels, gives back what an ability would cost. "
        f"You may have {'any number' if many is None else f'at most {many}'}, counting the "
        "template’s and counting lost limbs as one, and your own may give back "
        f"{'any amount' if refund is None else f'at most {rules.show_cp(refund)}'}.",
        options=("max_disabilities", "max_disability_points"),
    )
    yield Rule(
        "A restricted ability is None for every template that does not list it. An unpriced one "
        "is left to the player’s own skill: nobody buys it, and a template has its modifier free."
    )
    yield Rule(
        "Levels put into either are remembered and flagged, but have no price and no effect.", OURS
    )


def occupations(game: Game) -> Passages:
    rules = game.rules
    least, most = rules.min_occupations, rules.max_occupations
    limits = " and ".join(
        [f"at least {least}"] * bool(least) + [f"at most {most}"] * (most is not None)
    )
    yield Rule("Occupations are free of CP.", WIKI)
    yield Rule(
        f"You may have {limits or 'as many as you qualify for'}.",
        options=("min_occupations", "max_occupations"),
    )
    yield Rule(
        "An occupation can ask for abilities at a level (one of several will do, where it names "
        "several), for a template, or for training or class. Some open only once play has "
        "begun."
    )
    yield Rule(
        "In return come perquisites, and perhaps an allowance for equipment. All that you start "
        "with, stored or not, must fit within your allowances added together. With no "
        "allowance there is no limit."
    )
    yield Rule(
        "An occupation may issue a kit of items and some coins, once to each character. The kit "
        "is outside the allowance. Give the occupation up before play begins, or while you do "
        "not meet its requirements, and its kit goes back if it is still whole. Otherwise you "
        "keep it, and are never issued it again.",
        OURS,
    )
    yield Rule(
        "Beginning play closes the allowance for good, whatever occupations come later. A player "
        "may begin when no problem stands, and a game master at any time. An award of CP or the "
        "start of an encounter does it too, if no problem stands. Only a game master, or Undo, "
        "takes it back.",
        OURS,
    )


def plan(game: Game) -> Passages:
    goals = "levels, traits" if game.traits else "levels"
    yield Rule(
        f"A plan is the {goals} and occupations that you are saving for. It changes no "
        "number on the sheet. Its price is what the planned character would cost, less what "
        "yours costs now.",
        OURS,
    )
    yield Rule(
        "An occupation in a plan takes the cheapest levels that meet its requirements. It "
        "replaces one of yours only if the game allows you no more.",
        OURS,
        options=("max_occupations",),
    )
    yield Rule(
        "A goal is so many CP away: its price and that of the goals before it, less your unspent "
        "CP. One that is out of reach counts for nothing.",
        OURS,
    )
    yield Rule(
        "Goals are bought in order. Of the first that is too dear you buy the levels that you "
        "can afford, and the rest of your CP is kept for it.",
        OURS,
    )


def traits(game: Game) -> Passages:
    yield Rule(
        "A trait is a named special rule, such as night vision, poison or a bad temper. The table "
        "applies its words, and the app its effects.",
        OURS,
    )
    yield RuleTable(
        ("Who has it", "It is at work", "Its price"),
        [
            ("A template", "always", "is added to the template’s"),
            ("An occupation", "while it is held", "is nothing"),
            ("A weapon", "while it is wielded", "is added to the weapon’s"),
            ("Armor", "while it is worn", "is added to the armor’s"),
            ("Gear", "unless it is stored", "is added to the gear’s"),
            ("You, if you buy it", "always", "comes out of your CP"),
        ],
        OURS,
        prose=True,
    )
    yield Rule(
        "A trait counts once, however many things give it, and is free to buy if your template "
        "has it. A restricted one cannot be bought. One that gives CP back is a disability if you "
        "buy it, and counts toward the limits on those.",
        OURS,
    )
    yield Rule(
        "An effect adds to an attribute, to health or to an ability: after the build, at no "
        "further price, and beyond the usual range. An ability that is None becomes the sum of "
        "its effects. Which weapons fit you still follows the template’s power.",
        OURS,
    )
    yield Rule("Uses are counted down in play, and restored when the table agrees.", OURS)


def body(game: Game) -> Passages:
    rules = game.rules
    yield Rule(
        "A body has four attributes. Speed is how often you act and how far you move. Agility "
        "helps you to hit, and not to be hit. Absorption comes off the damage of every blow. "
        "Power is the damage that you do, and sets what you can carry."
    )
    yield Rule(
        "Your body is the template’s, with your own changes. You pay, or get back, the difference "
        "that they make to the template’s price.",
        OURS,
    )
    yield Rule(
        "Your build moves power, absorption and agility up or down, as far as the template’s "
        "build range allows and within each attribute’s range. You may also have lost a limb.",
        OURS,
    )
    yield Rule("Your reach is that of the longest melee natural weapon that you still have.", OURS)
    yield optional(
        "Speed bonus",
        "max_speed_bonus",
        rules.max_speed_bonus,
        f"You may buy extra speed, up to {show(rules.max_speed_bonus)} in this game. One step is "
        f"{rules.show_cp(speed_bonus_price(1))}, and two are "
        f"{rules.show_cp(speed_bonus_price(2))}.",
    )
    yield optional(
        "Individual reach",
        "individual_reach",
        rules.individual_reach,
        f"Each half metre of extra reach costs {rules.show_cp(reach_price(HALF))}. Less reach "
        "gives back as much, until there is none left.",
    )


def health(game: Game) -> Passages:
    athlete = {"Climbing": 1, "Running": 2, "Stamina": 3}
    ratings = Ratings(rate(Ability(name=k, athletic=True), None, n, []) for k, n in athlete.items())
    yield Rule("Take your two best athletic modifiers, passing over any that is None, and add 1.")
    yield Rule("Health is never below 1.", OURS)
    yield Example(
        f"Climbing +1, Running +2 and Stamina +3 give health {show(health_of(ratings, []).number)}."
    )
    yield Rule("Death, and the healing of lasting damage, are for the table to decide.")


def suggested(game: Game) -> Passages:
    yield Rule(
        "The app can finish a character for you. That is a service and not a rule: it keeps every "
        "choice that you have made, adds levels and equipment, and never takes a disability or "
        "changes your body. Nothing that it adds breaks a limit.",
        OURS,
    )
    yield Rule(
        "It first meets your occupations’ requirements, and chooses an occupation only if the "
        "game asks for more than you have. Then it buys levels toward an aim, until no level that "
        "is allowed is affordable.",
        OURS,
    )
    yield RuleTable(
        ("Aim", "Favors"), [(AIMS[aim], AIM_HELP[aim]) for aim in AIMS], OURS, prose=True
    )
    if game.traits:
        yield Rule("Now and then it buys one trait, whose effects serve the aim.", OURS)
    yield Rule(
        "Its abilities, weapon and armor follow what the occupation asks for and pays. A second "
        "weapon is added only if an occupation asks for it, or as a shooter’s sidearm. Any kit "
        "that you are owed is issued and put to use, and what would slow you is stored.",
        OURS,
    )
    yield Rule(
        "It adds at most two weapons, each easy or difficult for you, with their ammunition, and "
        "three pieces of armor, but nothing that slows you. They stay within your "
        "equipment allowance. If you have none, "
        f"they cost at most the budget, which is {game.rules.show_cp(game.rules.budget)}. "
        "Once play has begun it adds none for a player, who buys them.",
        OURS,
    )
