"""One YAML file for each operator, and the layouts that vendors share."""
