"""The Desert Rose, by Mark A. Robertson. docs/rules/desert-rose.md gives the rules and our rulings."""
