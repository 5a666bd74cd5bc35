"""Is this character any good? A judgement in words, beside its peers and against some foes."""
