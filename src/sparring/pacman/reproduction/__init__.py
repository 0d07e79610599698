"""Reruns the experiments of Yannakakis and Hallam as independent jobs, and judges their claims.

A `sweep` says what to run, `experiments` turns it into `jobs`, and the `runner` takes each from
the `cache` or gives it to `threads` or a `cluster`. The `results` feed `claims`, `tables` and
the `report`.
"""
