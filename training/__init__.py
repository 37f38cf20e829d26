"""Makes the learned reader's weights from the sentences beside each game's phrases."""
