import os

import pytest
from hypothesis import HealthCheck, settings

from generator.publish.workers import prepare_process
from helpers import Site

# Seeded and quick. FUZZ_EXAMPLES makes a long run, on fresh inputs.
LONG_RUN = os.environ.get("FUZZ_EXAMPLES")
settings.register_profile(
    "project",
    derandomize=not LONG_RUN,
    max_examples=int(LONG_RUN or 150),
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("project")
prepare_process()


@pytest.fixture(autouse=True, scope="session")
def own_cache_folder(tmp_path_factory):
    """Pattern databases are kept out of the user's folder."""
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)
