"""What one kind needs and is too long for its own file, under that kind's name. Pictures are in `scenes/`."""
