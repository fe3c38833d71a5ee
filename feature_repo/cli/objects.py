"""The only module that `feast apply` scans. It collects the objects that are module attributes."""

from feature_repo.definitions import OBJECTS

globals().update({f"object_{number}": each for number, each in enumerate(OBJECTS)})
