"""From a document with no answers to checked questions."""
