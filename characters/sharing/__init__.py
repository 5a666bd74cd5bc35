"""Share links, and the pages behind them."""
