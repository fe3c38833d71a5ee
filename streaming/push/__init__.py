"""The push API: operators push dock events, and hear back once Kafka has them."""
