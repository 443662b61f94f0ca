"""Charts: the model, verdicts and odds, chart files, and the printed card."""
