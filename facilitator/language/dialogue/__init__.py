"""Questions, offers and corrections: what a reading means after what was just said."""
