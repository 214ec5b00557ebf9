"""Writes a SmolLM2 model or a LoRA adapter for one as GGUF, the format that Ollama runs.

Ollama can do this itself, but takes several times as long and three full-size copies of the weights.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf.utility import SafetensorsLocal
from numpy.typing import NDArray

from factcheck.environment import SetupError

ADAPTER_FILES = ("adapter_config.json", "adapter_model.safetensors")
_ARCHITECTURE = "llama"
_Type = gguf.GGMLQuantizationType


def convert_model(folder: Path, target: Path) -> None:
    config, tokenizer = _json(folder / "config.json"), _json(folder / "tokenizer.json")
    splitters = [step["type"] for step in (tokenizer["pre_tokenizer"] or {}).get("pretokenizers", [])]
    if config["model_type"] != _ARCHITECTURE or splitters != ["Digits", "ByteLevel"]:
        raise SetupError("Only SmolLM2 models can be run here. Serve another model yourself and set OPENAI_BASE_URL.")
    writer = gguf.GGUFWriter(target, _ARCHITECTURE)
    _add_shape(writer, config)
    _add_tokenizer(writer, tokenizer, config)
    writer.add_chat_template(_json(folder / "tokenizer_config.json")["chat_template"])
    for name, weights in _tensors(folder / "model.safetensors"):
        stored = _gguf_name(name.removesuffix(".weight"), config)
        # On few cores, four bits (Q4_0) are no faster than eight, and a model this small feels the loss.
        kind = _Type.F32 if weights.ndim == 1 else _Type.Q8_0
        packed = gguf.quantize(_in_rope_order(stored, weights, config), kind)
        writer.add_tensor(f"{stored}.weight", packed, raw_dtype=kind)
    _write(writer)


def convert_adapter(folder: Path, base: Path, target: Path) -> None:
    config = _json(base / "config.json")
    writer = gguf.GGUFWriter(target, _ARCHITECTURE)
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, _json(folder / "adapter_config.json")["lora_alpha"])
    for name, weights in _tensors(folder / "adapter_model.safetensors"):
        layer, factor, _ = name.removeprefix("base_model.model.").rsplit(".", 2)
        stored = _gguf_name(layer, config)
        rows = _in_rope_order(stored, weights, config) if factor == "lora_B" else weights
        writer.add_tensor(f"{stored}.weight.{factor.lower()}", rows)
    _write(writer)


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config.get("rope_parameters", config)["rope_theta"])


def _add_tokenizer(writer: gguf.GGUFWriter, tokenizer: dict[str, Any], config: dict[str, Any]) -> None:
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def _tensors(path: Path) -> Iterator[tuple[str, NDArray[np.float32]]]:
    with SafetensorsLocal(path) as tensors:
        for name, tensor in tensors.items():
            yield (
                name,
                gguf.dequantize(tensor.mmap_bytes(), gguf.GGMLQuantizationType[tensor.dtype]).reshape(tensor.shape),
            )


def _gguf_name(name: str, config: dict[str, Any]) -> str:
    return gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])[name]


def _in_rope_order(name: str, weights: NDArray[np.float32], config: dict[str, Any]) -> NDArray[np.float32]:
    """Transformers rotates the two halves of each head against each other; GGUF rotates neighbouring rows."""
    heads = {"attn_q": config["num_attention_heads"], "attn_k": config["num_key_value_heads"]}
    if count := heads.get(name.rpartition(".")[2]):
        return weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
    return weights


def _write(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _json(path: Path) -> dict[str, Any]:
    return json.loads(path.read_bytes())
