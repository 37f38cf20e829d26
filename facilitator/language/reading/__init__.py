"""From words to one reading of them."""
