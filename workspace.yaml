load_from:
  - python_module:
      module_name: dockcast_app.definitions
      location_name: dockcast
