"""Checks at the table. Wren and the thugs have Running 2."""

from tests.play.encounters.seats import MISS

RUNNING = "ability:Running"


def test_a_check_costs_nothing_is_logged_and_can_be_overruled_and_undone(fight):
    fight.player.press("End my turn")
    before = fight.state()
    told = fight.player.on("Wren", "check", RUNNING, difficulty="5", helped="2", **MISS)
    assert (told["message"], fight.state()) == ("Wren fails at Running.", before)
    fight.master.press("Make it a success")
    log = fight.master.text("log")
    assert log.startswith("Wren succeeds at Running. very hard, dice 1 and 6 (typed), ruled a")
    assert "Running2+Circumstances2+Die1 =Total5 Difficulty5+Die6 =Against11" in log
    fight.master.undo()
    assert "Running" not in fight.master.text("latest")


def test_a_player_neither_rolls_nor_reads_the_numbers_of_a_foes_check(fight):
    def chances(seat):
        value = f"{seat.key('Thug 1')} {RUNNING}"
        return seat.client.get(f"{seat.url}chances/", {"value": value}).text

    assert "not yours" in fight.player.on("Thug 1", "check", RUNNING)["error"]
    assert ["72%" in chances(seat) for seat in (fight.master, fight.player)] == [True, False]
    fight.master.on("Thug 1", "check", RUNNING, difficulty="opposed", theirs="9", **MISS)
    fight.player.catch_up()
    assert fight.player.text("log") == (
        "Thug 1 fails at Running. against another’s ability, dice 1 and 6 (typed), failure Round 1"
    )


def test_no_check_is_made_before_the_fight_starts(ambush):
    assert ambush.master.on("Wren", "check", RUNNING)["error"] == "The fight has not started."
