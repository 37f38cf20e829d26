"""The live console. `painter` turns a screen into rows, and `app` puts them in a terminal."""
