"""Plain text tools: words, sentences, sites and languages. Nothing here loads a model."""
