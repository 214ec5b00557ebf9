"""The local language model: downloaded once, converted, and served by Ollama from conda-forge."""

HUB_NAME = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
MODEL_NAME = HUB_NAME.rpartition("/")[2]
CONTEXT_TOKENS = 4096
MODEL_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
