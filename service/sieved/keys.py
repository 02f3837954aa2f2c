"""How the admin's key and tenants' keys are stored."""

import hashlib


def hash_key(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()  # keys are random, so a slow hash adds nothing
