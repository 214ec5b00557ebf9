"""The detectors' words as field choices."""

from detectors.verdicts import Stance, Verdict

VERDICT_CHOICES = [(verdict.value, verdict.value.replace("_", " ").capitalize()) for verdict in Verdict]
STANCE_CHOICES = [(stance.value, stance.value.capitalize()) for stance in Stance]
