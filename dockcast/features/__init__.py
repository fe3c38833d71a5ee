"""Demand features, each defined once as a function of the trips known on a day."""
