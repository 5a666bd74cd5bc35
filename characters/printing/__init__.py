"""Everything on paper. Python gathers the words and numbers; typst only lays them out."""
