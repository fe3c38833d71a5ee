"""What a sender is told."""

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel


class Answer(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Reject(Answer):
    line: int = Field(description="Counted from 1, empty lines included.")
    reason: str


class Throttled(Answer):
    table: str
    lines: int = Field(description="How many: all of this table's valid lines.")
    retry_after_s: int


class Receipt(Answer):
    batch_id: str
    accepted: int = Field(description="Lines that Kafka has acknowledged.")
    throttled: list[Throttled] = Field(description="Not taken just now. Send them again later.")
    rejects: list[Reject] = Field(description="Not valid. Sending them again will not help.")


class Refusal(Answer):
    detail: str
