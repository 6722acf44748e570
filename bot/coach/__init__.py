"""The coach: which of a player's decisions cost them most, by what their seat could see."""
