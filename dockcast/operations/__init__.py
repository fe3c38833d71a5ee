"""Running unattended: sources, pending work, deadlines and alerts."""
