"""The maximum spanning tree of one sentence: Chu, Liu and Edmonds, in Tarjan's dense form."""

import numpy as np
from numpy.typing import NDArray

_ROOT = -1


def spanning_tree(scores: NDArray[np.float32]) -> list[int]:
    """The heads of the best tree with one root, from `[n, n + 1]` scores. 0 is the root."""
    matrix = scores.astype(np.float64)
    if (matrix.argmax(axis=1) == 0).sum() <= 1 and (heads := _arborescence(matrix)).count(0) == 1:
        return heads
    # A root arc then costs more than any tree can gain, so the best tree has only the one it needs.
    matrix[:, 0] -= 1 + len(matrix) * np.ptp(matrix[np.isfinite(matrix)])
    return _arborescence(matrix)


def _arborescence(matrix: NDArray[np.float64]) -> list[int]:
    """A group is a word, or a cycle of groups. Its row is what each head would cost it."""
    size = len(matrix)
    heads: list[int] = matrix.argmax(axis=1).tolist()
    rows = list(matrix - matrix.max(axis=1, keepdims=True))
    positions = [[word + 1] for word in range(size)]
    group_at = list(range(_ROOT, size))
    cycles: dict[int, list[int]] = {}
    rooted = {_ROOT}
    for start in range(1, size + 1):
        path: list[int] = []
        group = group_at[start]
        while group not in rooted:
            if group in path:
                first, group = path.index(group), len(rows)
                path, cycles[group] = path[:first], path[first:]
                positions.append([p for part in cycles[group] for p in positions[part]])
                for position in positions[group]:
                    group_at[position] = group
                row = np.maximum.reduce([rows[part] for part in cycles[group]])
                row[positions[group]] = -np.inf
                heads.append(int(row.argmax()))
                rows.append(row - row[heads[group]])
            path.append(group)
            group = group_at[heads[group]]
        rooted.update(path)
    # From the outside in, each cycle is opened at the part that loses least by the new head.
    for group, cycle in reversed(cycles.items()):
        costs = [rows[part][heads[group]] for part in cycle]
        heads[cycle[costs.index(max(costs))]] = heads[group]
    return heads[:size]
