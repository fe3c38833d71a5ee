"""From a forecast and live supply to target stocks and van moves."""
