"""Whatever the page shows of presses that wait, the server shows once they have landed."""

import pytest
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st
from lxml import html

from tests.factories import GameFactory
from tests.holders import tab_of

SHOT = "draw and shoot:Short Bow"
UNSHRUNK = Phase.explicit, Phase.generate  # Shrinking through a browser takes minutes.
OUTPUTS = (
    *("lasting", "stun", "state", "outlook", "limits-penalty", "now-ground", "left", "left-label"),
    *("turn", "turn-number", "coins-total"),
)
WAITING = """async ([presses, outputs]) => {
    const play = document.querySelector("script[src$='play/play.js']").src;
    const [{ outbox }, { standing }, { repaint }, { dialogOf }] = await Promise.all(
        ["../live/link.js", "./ahead/tables.js", "./ahead/paint.js", "./ahead/dice.js"]
            .map((path) => import(new URL(path, play))));
    const edits = presses.map((values) => ({ id: `${Math.random()}`, values }));
    outbox.edits = edits;
    await repaint();
    const shown = {
        sure: !standing().unsure.length,
        texts: outputs.map((key) => document.getElementById(`o-${key}`)?.textContent),
        widths: [...document.querySelectorAll("#o-track rect")].map((r) => r.getAttribute("width")),
        uses: document.querySelector(".uses b").textContent,
        turn: document.getElementById("turn").value,
    };
    const dialog = edits.at(-1)?.values.thrown && dialogOf(edits.at(-1));
    dialog?.querySelector(".callout")?.remove();
    outbox.edits = [];
    await repaint();
    return { ...shown, dialog: dialog?.textContent };
}"""


def pressing(act, *values, **more):
    fields = {"act": st.just(act), "value": st.sampled_from(values or [""])}
    return st.fixed_dictionaries(fields | {k: st.sampled_from(v) for k, v in more.items()})


AMOUNTS = ("", "1", "2", "3", "7", "1/2", "1.25", "⅓", "0", "x")
THROWN = [f"{own} {other}" for own in range(1, 7) for other in range(1, 7)]
presses = st.one_of(
    pressing("wound", "take lasting", "take stun", amount=AMOUNTS),
    pressing("wound", "take stun", "heal lasting", "heal stun", amount=AMOUNTS),
    pressing("turn"),
    pressing("attack", SHOT, thrown=THROWN),
    pressing("check", "defense:melee", thrown=THROWN),
    pressing(
        "check",
        "ability:Stamina",
        thrown=THROWN,
        difficulty=("0", "5", "opposed"),
        theirs=("", "-2", "3½"),
        helped="012",
        hindered="012",
    ),
    pressing("coins", "gain", "spend", amount=AMOUNTS),
    pressing("trait", "use Luck", "restore Luck"),
    st.sampled_from(
        [{"act": "use", "value": "1"}, {"act": "undo"}, {"act": "redo"}, {"act": "rest"}]
    ),
)
A_FIGHT = [
    {"act": "attack", "value": SHOT, "thrown": "4 1"},
    {"act": "wound", "value": "take stun", "amount": "4"},
    *[{"act": "turn"}] * 2,
    {"act": "wound", "value": "take lasting", "amount": "7"},
    *[{"act": "turn"}] * 2,
    {"act": "undo"},
    {"act": "wound", "value": "heal lasting", "amount": "9"},
    {"act": "rest"},
]


def squeezed(text):
    return "".join(text.split())


def assert_alike(shown, tab):
    for key, text in zip(OUTPUTS, shown["texts"], strict=True):
        if text is not None and tab.page.xpath(f"//*[@id='o-{key}']"):
            assert (key, squeezed(text)) == (key, squeezed(tab.text(key)))
    assert shown["widths"] == tab.page.xpath("//*[@id='o-track']//rect/@width")
    assert [shown["uses"]] == tab.page.xpath("//*[@class='uses']//b/text()")
    assert [shown["turn"]] == tab.page.xpath("//*[@id='turn']/@value")


def dialog_of(tab):
    """Without what stood in the roll's way, which only the server tells."""
    dialog = html.fromstring(tab.client.get(f"{tab.url}rolls/{tab.sent['id']}/").text)
    for callout in dialog.find_class("callout"):
        callout.drop_tree()
    return squeezed(dialog.text_content())


@pytest.mark.parametrize("preset", ["basic", "blow-by-blow", "hack-and-slash"])
def test_the_tables_agree_with_the_rules(db, visit, archer_in, preset):
    game = GameFactory(rules={"preset": preset})
    first = archer_in(game)
    page = visit(f"{first.get_absolute_url()}play/", first.owner)
    page.wait_for_selector("#ahead[data-ready]", state="attached")
    page.route("**/play/**", lambda route: route.abort())

    @settings(max_examples=6, phases=UNSHRUNK, suppress_health_check=list(HealthCheck))
    @given(st.lists(presses, min_size=14, max_size=14))
    @example(A_FIGHT)
    def agree(run):
        tab, made = tab_of(archer_in(game, owner=first.owner), part="play/"), []
        for press in run:
            if press["act"] == "turn":
                press = press | {"value": tab.page.get_element_by_id("turn").get("value")}
            shown = page.evaluate(WAITING, [[*made, press], OUTPUTS])
            if not shown["sure"]:
                assert run != A_FIGHT
                continue
            made.append(press)
            told = tab.post(**press)
            assert_alike(shown, tab)
            if "thrown" in press and "error" not in told and shown["dialog"]:
                assert squeezed(shown["dialog"]) == dialog_of(tab)

    agree()
