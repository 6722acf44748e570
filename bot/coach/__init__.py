"""The coach: finds a player's costliest decisions, judged only by what their seat could see."""
