from tests.audit import Audit


def test_every_count_is_exact_through_each_kind_of_fault():
    with Audit(messages=60_000, tenants=20) as audit:
        audit.run(faults=len(Audit.FAULTS))
        audit.check()
