"""The HTTP front door: operators push dock events, and hear back once Kafka has them."""
