# For the `feast` command in this folder, with DOCKCAST_HOME exported.
# Programs open the file of this name that Dockcast generates in the home.
project: dockcast
provider: local
registry:
  registry_type: sql
  path: sqlite:///${DOCKCAST_HOME}/registry.db
online_store:
  type: feature_repo.cli.home_valkey.HomeOnlineStore
offline_store:
  type: feature_repo.offline.LakeOfflineStore
  home: ${DOCKCAST_HOME}
entity_key_serialization_version: 3
