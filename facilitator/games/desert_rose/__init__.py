"""The Desert Rose, by Mark A. Robertson."""
