"""The ways in which a simulated combatant can be told to fight."""

BEST, QUICK, POWERFUL = "best", "quick", "powerful"
TACTICS = {
    BEST: "Whichever does more harm",
    QUICK: "Quick attacks only",
    POWERFUL: "Powerful whenever possible",
}
