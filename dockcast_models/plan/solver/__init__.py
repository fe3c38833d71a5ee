"""The tour solver. It works on arrays alone, and knows no station's name or clock time."""
