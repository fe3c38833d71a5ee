"""The data source of every view: history that `LakeOfflineStore` reads from the lake.

Every registry names this module, so moving it would strand them.
"""

from collections.abc import Callable

from feast import RepoConfig, ValueType
from feast.data_source import DataSource
from feast.protos.feast.core.DataSource_pb2 import DataSource as DataSourceProto
from feast.type_map import pa_to_feast_value_type

EVENT_TIME = "event_timestamp"


class LakeSource(DataSource):
    """Named after its view. The name chooses the reader; the home says where the lake is."""

    def __init__(self, name: str, description: str = "") -> None:
        super().__init__(name=name, timestamp_field=EVENT_TIME, description=description)

    @staticmethod
    def from_proto(data_source: DataSourceProto) -> "LakeSource":
        return LakeSource(data_source.name, data_source.description)

    def _to_proto_impl(self) -> DataSourceProto:
        return DataSourceProto(
            name=self.name,
            type=self.source_type(),
            data_source_class_type=f"{__name__}.{type(self).__name__}",
            timestamp_field=self.timestamp_field,
            description=self.description,
        )

    def source_type(self) -> DataSourceProto.SourceType.ValueType:
        return DataSourceProto.CUSTOM_SOURCE

    def validate(self, config: RepoConfig) -> None:
        """A lake without history is valid: its features are null."""

    @staticmethod
    def source_datatype_to_feast_value_type() -> Callable[[str], ValueType]:
        return pa_to_feast_value_type
