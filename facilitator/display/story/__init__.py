"""The evening as a story to send to friends: what was narrated, without the table's own talk."""
