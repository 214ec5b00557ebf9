"""RoE-FND: two opposing Analysts, an Advisor that recalls past mistakes, and a Judger."""
