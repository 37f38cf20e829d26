"""The phrases and sentences of Pilgrimage."""
