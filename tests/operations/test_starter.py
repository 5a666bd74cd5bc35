from characters.models import Game, Weapon
from characters.operations.starter import load_starter
from characters.storage.record import amend


def test_the_starter_game_is_loaded_once_and_never_over_later_edits(starter):
    sword = Weapon.objects.get(game=starter, name="Sword")
    amend(sword, None, {"mass": 2})
    assert load_starter() == Game.objects.get()
    assert Weapon.objects.get(name="Sword").mass == 2
