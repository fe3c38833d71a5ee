"""What starts runs and raises alerts: arrivals, schedules, deadlines, failures."""
