# Read by `dagster dev` in this folder. `dockcast up` generates its own.
telemetry:
  enabled: false
nux:
  enabled: false
