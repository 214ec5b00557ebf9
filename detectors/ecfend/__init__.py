"""ECFEND: scores the credibility of each evidence by cross-checking it with the rest."""
