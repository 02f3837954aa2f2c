"""Where sieved writes when it is not told."""

import os
from pathlib import Path

import click
import platformdirs


def _made_writable(folder: Path) -> bool:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK)


def _own_folder(usual: Path) -> Path | None:
    """The usual folder or, for a user with no home, a private one that outlives a reboot."""
    if usual.is_absolute() and _made_writable(usual):
        return usual
    spare = Path(f"/var/tmp/sieved-{os.getuid()}")
    if not _made_writable(spare):
        return None
    status = spare.lstat()  # anyone could have made it first
    return spare if status.st_uid == os.getuid() and not status.st_mode & 0o077 else None


def default_store() -> str:
    folder = _own_folder(platformdirs.user_data_path("sieved", appauthor=False))
    if folder is None:
        raise click.ClickException("no folder for the data is writable; name a place with --store")
    return f"sqlite:///{folder / 'sieved.db'}"


def keep_compiled_kernels() -> None:
    """numba caches beside the package or in the home folder. With neither, each start compiles."""
    if "NUMBA_CACHE_DIR" in os.environ or os.access(Path(__file__).parent, os.W_OK):
        return
    if folder := _own_folder(platformdirs.user_cache_path("sieved", appauthor=False)):
        os.environ["NUMBA_CACHE_DIR"] = str(folder / "kernels")
