"""Times are stored in UTC, and days are an operator's local days."""

import polars as pl

UTC_TIME = pl.Datetime("us", "UTC")
