"""The servers that a home runs for itself, and the programs behind them."""
