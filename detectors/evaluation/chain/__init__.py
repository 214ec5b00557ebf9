"""Measures RoE-FND: against direct prompting, against the paper's four ablations, and joined with ECFEND."""
