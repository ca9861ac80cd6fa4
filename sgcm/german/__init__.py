"""German sentences: their parse, their semantic roles, their answer phrases, and the rules that ask about them."""
