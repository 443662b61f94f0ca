"""The Fairness screen: reports, and the guided trial."""
