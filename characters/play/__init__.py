"""The play view: one character's wounds, turns and rolls."""
