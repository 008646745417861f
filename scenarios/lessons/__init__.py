"""The Learn page's lessons: prose and exercises in `course`, their scenes in `presets`, and folders to copy."""
