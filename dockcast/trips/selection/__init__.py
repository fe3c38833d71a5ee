"""Which deliveries are served: corrections, holds, and what people release or withdraw."""
