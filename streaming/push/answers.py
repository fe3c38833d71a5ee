"""What a sender is told: a receipt, or why the whole batch was refused."""

import math

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel
from starlette.exceptions import HTTPException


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


def try_later(status: int, reason: str, wait_s: float) -> HTTPException:
    return HTTPException(status, reason, {"Retry-After": str(max(1, math.ceil(wait_s)))})
