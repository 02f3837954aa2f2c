"""What a reducer is, and how its state becomes bytes."""
