"""DistilBERT for token classification as an ONNX graph with int8 weights, written from a checkpoint without torch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from spansieve.detect.names.network import Array

LAYERS, HEADS, WIDTH = 6, 12, 768
RUNTIME_OPS = "com.microsoft"


def distilbert_graph(checkpoint: Mapping[str, Array]) -> ModelProto:
    """The graph takes `ids` of one sequence and gives `logits`, a row for each id."""
    graph = _Graph(checkpoint)
    hidden = graph.embed("ids")
    for layer in range(LAYERS):
        hidden = graph.block(hidden, f"distilbert.transformer.layer.{layer}")
    logits = graph.node("MatMul", hidden, checkpoint["classifier.weight"].T)
    logits = graph.node("Add", logits, checkpoint["classifier.bias"])
    graph.nodes.append(helper.make_node("Identity", [logits], ["logits"]))
    inputs = [helper.make_tensor_value_info("ids", TensorProto.INT64, ["tokens"])]
    outputs = [helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["tokens", "labels"])]
    return helper.make_model(
        helper.make_graph(graph.nodes, "distilbert", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME_OPS, 1)],
        ir_version=9,
    )


def _quantise_rows(matrix: Array, limit: int) -> tuple[Array, Array]:
    scales = np.abs(matrix).max(axis=1) / limit
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


class _Graph:
    def __init__(self, checkpoint: Mapping[str, Array]) -> None:
        self.checkpoint = checkpoint
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: Array) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value, name))
        return name

    def embed(self, ids: str) -> str:
        table, scales = _quantise_rows(self.checkpoint["distilbert.embeddings.word_embeddings.weight"], 127)
        words = self.node("Cast", self.node("Gather", table, ids), to=TensorProto.FLOAT)
        words = self.node("Mul", words, self.node("Gather", scales[:, None], ids))
        positions = self.checkpoint["distilbert.embeddings.position_embeddings.weight"]
        positions_used = self.node("Slice", positions, np.array([0], np.int64), self.node("Shape", ids))
        return self._add_and_norm(words, positions_used, "distilbert.embeddings.LayerNorm")

    def block(self, hidden: str, name: str) -> str:
        hidden = self._add_and_norm(hidden, self._attend(hidden, f"{name}.attention"), f"{name}.sa_layer_norm")
        inner = self.node("Gelu", self._linear(hidden, f"{name}.ffn.lin1"))
        return self._add_and_norm(hidden, self._linear(inner, f"{name}.ffn.lin2"), f"{name}.output_layer_norm")

    def _attend(self, hidden: str, name: str) -> str:
        def by_head(part: str, order: list[int]) -> str:
            shape = np.array([-1, HEADS, WIDTH // HEADS], np.int64)
            heads = self.node("Reshape", self._linear(hidden, f"{name}.{part}"), shape)
            return self.node("Transpose", heads, perm=order)

        scores = self.node("MatMul", by_head("q_lin", [1, 0, 2]), by_head("k_lin", [1, 2, 0]))
        shares = self.node("Softmax", self.node("Mul", scores, np.array((WIDTH // HEADS) ** -0.5, np.float32)))
        mixed = self.node("Transpose", self.node("MatMul", shares, by_head("v_lin", [1, 0, 2])), perm=[1, 0, 2])
        return self._linear(self.node("Reshape", mixed, np.array([-1, WIDTH], np.int64)), f"{name}.out_lin")

    def _linear(self, hidden: str, name: str) -> str:
        # Seven bits: x86 processors without VNNI saturate when they add pairs of full eight-bit products.
        weights, scales = _quantise_rows(self.checkpoint[f"{name}.weight"], 63)
        bias = self.checkpoint[f"{name}.bias"]
        return self.node("DynamicQuantizeMatMul", hidden, weights.T, scales, "", bias, domain=RUNTIME_OPS)

    def _add_and_norm(self, left: str, right: str, name: str) -> str:
        scale, bias = self.checkpoint[f"{name}.weight"], self.checkpoint[f"{name}.bias"]
        return self.node("LayerNormalization", self.node("Add", left, right), scale, bias, epsilon=1e-12)
