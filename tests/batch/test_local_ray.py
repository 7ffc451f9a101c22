"""What a local Ray would start. No process is started, and no address is asked."""

import os
from unittest.mock import MagicMock

import pytest

from spacy_stackparse.batch import on_ray


def test_nothing_that_asks_cloud_metadata_is_started(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"))
    ray = pytest.importorskip("ray")
    from ray._private import node, services
    from ray._private.accelerators import TPUAcceleratorManager
    from ray._private.resource_and_label_spec import ResourceAndLabelSpec

    api_server, head, found = MagicMock(return_value=("", None)), MagicMock(), []
    head.get_log_file_names.return_value = None, None
    head._gcs_address = head._gcs_client = None
    monkeypatch.setattr(services, "start_api_server", api_server)
    monkeypatch.setattr(TPUAcceleratorManager, "get_current_node_num_accelerators", lambda: 4)

    def init(address, resources=None, **settings):
        head.start_api_server = lambda **options: node.Node.start_api_server(head, **options)
        node.Node.start_head_processes(head)
        found.append(ResourceAndLabelSpec._get_current_node_accelerator(0, resources or {})[0])

    monkeypatch.setattr(ray, "init", init)
    on_ray.start(1, None)
    assert not api_server.called and found == [None]
    assert os.environ["RAY_USAGE_STATS_ENABLED"] == "0"
    # Left to itself, Ray does both.
    init("local")
    assert api_server.called and found[1] is TPUAcceleratorManager
