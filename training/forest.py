"""Grows a forest with LightGBM and exports it as plain lists."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import lightgbm
import numpy as np

from feedspiders.article.auto.arrays import Array, Features
from feedspiders.article.auto.forest import MOST_LEAVES, Forest, Tree

_PARAMETERS = {
    "objective": "binary",
    "num_leaves": MOST_LEAVES,
    "feature_fraction": 0.4,
    "min_sum_hessian_in_leaf": 1.5,
    "lambda_l2": 5,
    "max_bin": 63,
    "use_missing": False,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


class Rows(NamedTuple):
    """The blocks of one page."""

    features: Features
    labels: Array
    weights: Array


def grow_forest(pages: Sequence[Rows], trees: int, learning_rate: float) -> Forest:
    names = list(pages[0].features)
    dice = np.random.default_rng(0)
    tables, labels, weights = zip(*(_sample(names, *page, dice) for page in pages), strict=True)
    data = lightgbm.Dataset(np.vstack(tables), np.concatenate(labels), weight=np.concatenate(weights))
    booster = lightgbm.train({**_PARAMETERS, "learning_rate": learning_rate}, data, trees)
    return Forest([_export(tree["tree_structure"], names) for tree in booster.dump_model()["tree_info"]])


def _sample(
    names: list[str], features: Features, labels: Array, weights: Array, dice: np.random.Generator
) -> tuple[Array, Array, Array]:
    """Most blocks weigh next to nothing, so a few of them stand in for the rest."""
    odds = np.minimum(weights / 0.02, 1)
    drawn = dice.random(len(odds)) < odds
    table = np.array([features[name][drawn] for name in names], np.float32).T
    return table, labels[drawn], weights[drawn] / odds[drawn]


def _export(node: dict[str, Any], names: list[str]) -> Tree:
    if "leaf_value" in node:
        return round(float(node["leaf_value"]), 3)
    threshold = float(f"{node['threshold']:.4g}") if abs(node["threshold"]) > 1e-9 else 0
    left, right = _export(node["left_child"], names), _export(node["right_child"], names)
    return [names[node["split_feature"]], threshold, left, right]
