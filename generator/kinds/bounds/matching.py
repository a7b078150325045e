"""The Hungarian method, for many small assignment problems at once."""

import numpy as np

from generator.rules.arrays import Array

FAR = 1 << 50


def cheapest_matching(costs: Array, workers: Array) -> Array:
    """`costs[worker, job]` is a price. For each row of `workers`, the least that it costs to give each a job."""
    count, size = workers.shape
    # The last job is a spare one, at which each new worker starts.
    holders = np.full((count, size + 1), -1)
    job_prices = np.zeros((count, size + 1), np.int64)
    for column in range(size):
        holders[:, size] = workers[:, column]
        _place_newcomers(costs, holders, job_prices)
    return np.asarray(costs[holders[:, :size], np.arange(size)].sum(1))


def _place_newcomers(costs: Array, holders: Array, job_prices: Array) -> None:
    """Dijkstra's algorithm finds the cheapest chain of workers who change jobs, and that ends at a free job."""
    count, spare = len(holders), holders.shape[1] - 1
    distances = np.full((count, spare), FAR)
    came_from, is_settled = np.full((count, spare), spare), np.zeros((count, spare), bool)
    last, length = np.full(count, spare), np.zeros(count, np.int64)
    going = np.arange(count)
    while len(going):
        job = last[going]
        offers = costs[holders[going, job]] - job_prices[going, :spare]
        if job[0] != spare:
            offers += (length[going] - offers[np.arange(len(going)), job])[:, None]
        came_from[going] = np.where(offers < distances[going], job[:, None], came_from[going])
        distances[going] = nearest = np.minimum(offers, distances[going])
        last[going] = job = np.where(is_settled[going], FAR, nearest).argmin(1)
        length[going], is_settled[going, job] = distances[going, job], True
        going = going[holders[going, job] >= 0]
    job_prices[:, :spare] += np.where(is_settled, distances - length[:, None], 0)
    going = np.arange(count)
    while len(going):
        before = came_from[going, last[going]]
        holders[going, last[going]] = holders[going, before]
        last[going] = before
        going = going[before != spare]
