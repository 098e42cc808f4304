"""Fits one forest with XGBoost. Standard input has float32 rows of label, weight and features; the trees go out as JSON."""

import json
import sys

import numpy
import xgboost

width, settings = int(sys.argv[1]), json.loads(sys.argv[2])
table = numpy.frombuffer(sys.stdin.buffer.read(), dtype=numpy.float32).reshape(-1, width + 2)
data = xgboost.DMatrix(table[:, 2:].copy(), table[:, 0], weight=table[:, 1] / table[:, 1].mean(), nthread=1)
# The reader adds up the leaves and nothing else, so the trees must start from even odds.
fixed = dict(objective="reg:logistic", base_score=0.5, tree_method="hist", grow_policy="lossguide", max_bin=64, nthread=1)
rounds = settings.pop("rounds")
model = xgboost.train({**fixed, **settings}, data, rounds)


def written(node):
    if "leaf" in node:
        return f"{round(node['leaf'], 3):g}"
    children = {child["nodeid"]: written(child) for child in node["children"]}
    return f"{node['split'][1:]}<{node['split_condition']:.4g} {children[node['yes']]} {children[node['no']]}"


json.dump([written(json.loads(tree)) for tree in model.get_dump(dump_format="json")], sys.stdout)
