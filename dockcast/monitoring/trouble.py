"""Something that needs a person."""

from pydantic import BaseModel


class Trouble(BaseModel):
    operator: str
    # The kind of trouble, by which alerts are rolled up.
    cause: str
    # Tells two troubles of one kind apart, as two unreadable files.
    subject: str = ""
    message: str

    @property
    def key(self) -> tuple[str, str, str]:
        return self.operator, self.cause, self.subject
