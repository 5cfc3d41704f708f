import pytest

from faultchain.formats.kubernetes.reader import read_cluster
from faultchain.telemetry.kubernetes.detectors.admission import detect_admission
from faultchain.telemetry.kubernetes.snapshot import Snapshot

OBJECTS = """
kind: ResourceQuota
metadata: {name: counts, namespace: shop, uid: a, creationTimestamp: '2025-01-31T14:00:00Z'}
spec: {hard: {RESOURCE: '0'}}
status: {hard: {RESOURCE: '0'}, used: {RESOURCE: '0'}}
---
kind: KIND
metadata: {name: cart, namespace: shop}
spec: {template: {spec: {containers: [{name: cart, image: cart}]}}}
"""


@pytest.mark.parametrize(
    ("kind", "resource"),
    [
        ("Deployment", "count/deployments.apps"),
        ("Job", "count/jobs.batch"),
        ("Ingress", "count/ingresses.networking.k8s.io"),
        ("ConfigMap", "count/configmaps"),
    ],
)
def test_a_quota_counts_objects_by_their_plural_and_api_group(kind, resource):
    text = OBJECTS.replace("KIND", kind).replace("RESOURCE", resource)
    facts = detect_admission(Snapshot(read_cluster([("shop.yaml", text.encode())]), []))
    assert [f.fields["resource"] for f in facts if "needs" in f.fields] == [resource]
