"""`/toyon theme`: the lists that a server shares."""
