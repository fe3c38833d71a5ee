"""Feast's offline store: point-in-time features from the lake.

Every home's `feature_store.yaml` names this module, so moving it would break the programs that
open those files.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NoReturn

import pandas as pd
import polars as pl
import pyarrow as pa
from feast import FeatureView, OnDemandFeatureView, RepoConfig
from feast.infra.offline_stores.offline_store import OfflineStore, RetrievalJob, RetrievalMetadata
from feast.infra.offline_stores.offline_utils import infer_event_timestamp_from_entity_df
from feast.infra.registry.base_registry import BaseRegistry
from feast.repo_config import FeastConfigBaseModel

from dockcast.errors import DockcastError
from dockcast.home import Home
from feature_repo.source import EVENT_TIME
from feature_repo.store.point_in_time import features_as_of


class LakeOfflineStoreConfig(FeastConfigBaseModel):
    type: Literal["feature_repo.offline.LakeOfflineStore"] = "feature_repo.offline.LakeOfflineStore"
    home: str


class LakeRetrievalJob(RetrievalJob):
    def __init__(
        self,
        home: Home,
        entities: pd.DataFrame,
        views: Sequence[FeatureView],
        on_demand: list[OnDemandFeatureView],
        references: list[str],
        full_names: bool,
    ) -> None:
        self._home = home
        self._entities = entities
        self._views = views
        self._on_demand = on_demand
        self._references = references
        self._full_names = full_names

    @property
    def full_feature_names(self) -> bool:
        return self._full_names

    @property
    def on_demand_feature_views(self) -> list[OnDemandFeatureView]:
        return self._on_demand

    @property
    def metadata(self) -> RetrievalMetadata:
        return RetrievalMetadata(self._references, list(self._entities.columns))

    def _to_df_internal(self, timeout: int | None = None) -> pd.DataFrame:
        return self._to_arrow_internal().to_pandas()

    def _to_arrow_internal(self, timeout: int | None = None) -> pa.Table:
        """The entity rows, in their order, each with its features."""
        table = pa.Table.from_pandas(self._entities, preserve_index=False)
        time_column = infer_event_timestamp_from_entity_df(dict(self._entities.dtypes))
        # Views that are asked about the same columns share one pass over the history.
        groups: dict[tuple[tuple[str, str], ...], list[FeatureView]] = {}
        for view in self._views:
            groups.setdefault(tuple(view.projection.join_key_map.items()), []).append(view)
        for aliases, views in groups.items():
            keys = {column.name: column.name for view in views for column in view.entity_columns}
            requests = _requests(table, {**keys, **dict(aliases), EVENT_TIME: time_column})
            wanted = [(view, self._features_of(view)) for view in views]
            for view, found in zip(
                views, features_as_of(self._home, wanted, requests), strict=True
            ):
                prefix = f"{view.projection.name_to_use()}__" if self._full_names else ""
                for column in found:
                    table = table.append_column(prefix + column.name, column.to_arrow())
        return table

    def _features_of(self, view: FeatureView) -> list[str]:
        pairs = (reference.split(":") for reference in self._references)
        return [feature for name, feature in pairs if name == view.projection.name_to_use()]


def _requests(table: pa.Table, columns: dict[str, str]) -> pl.DataFrame:
    if missing := [column for column in columns.values() if column not in table.column_names]:
        raise DockcastError(f"entity_df needs the column {', '.join(missing)}.")
    requests = pl.DataFrame({name: pl.Series(table[column]) for name, column in columns.items()})
    return requests.with_columns(
        pl.exclude(EVENT_TIME).cast(pl.String),
        pl.col(EVENT_TIME).dt.convert_time_zone("UTC").dt.cast_time_unit("us"),
    )


class LakeOfflineStore(OfflineStore):
    @staticmethod
    def get_historical_features(
        config: RepoConfig,
        feature_views: list[FeatureView],
        feature_refs: list[str],
        entity_df: pd.DataFrame | str | None,
        registry: BaseRegistry,
        project: str,
        full_feature_names: bool = False,
        **date_range: Any,
    ) -> RetrievalJob:
        if not isinstance(entity_df, pd.DataFrame):
            raise DockcastError(
                "Pass entity_df as a pandas frame of operator, station_id and event_timestamp."
            )
        return LakeRetrievalJob(
            Home.open(Path(config.offline_store.home)),
            entity_df,
            feature_views,
            OnDemandFeatureView.get_requested_odfvs(feature_refs, project, registry),
            feature_refs,
            full_feature_names,
        )

    @staticmethod
    def pull_latest_from_table_or_query(*arguments: Any, **options: Any) -> NoReturn:
        raise DockcastError(
            "There is nothing to materialize: Dockcast publishes features as data arrives, "
            "and republishes a lost store by itself."
        )

    pull_all_from_table_or_query = pull_latest_from_table_or_query
