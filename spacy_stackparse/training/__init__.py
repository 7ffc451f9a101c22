"""Running a training config: the loop, its checkpoints, and runs inside other runs."""
