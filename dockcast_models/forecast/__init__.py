"""Forecasts of each station's hourly departures and arrivals, from features alone."""
