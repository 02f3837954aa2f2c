"""Subscriptions: Kafka topics into summaries, exactly once."""
