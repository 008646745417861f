import socket
import zipfile
from hashlib import sha256

import pytest

from playground.catalog import Catalog
from playground.contract.errors import ScenarioError
from playground.magma import installation
from playground.magma.installation import VARIABLE, InstallationError, Wheel


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(installation, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.delenv(VARIABLE, raising=False)


@pytest.fixture
def local_wheel(monkeypatch, tmp_path):
    """A wheel in a folder, which is all that pip may look at."""
    file = tmp_path / "tiny-1.0-py3-none-any.whl"
    with zipfile.ZipFile(file, "w") as wheel:
        wheel.writestr("tiny/__init__.py", "")
        wheel.writestr(
            "tiny-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\nRequires-Dist: torch\n"
        )
        wheel.writestr("tiny-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("tiny-1.0.dist-info/RECORD", "")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    return Wheel("tiny", "1.0", sha256(file.read_bytes()).hexdigest())


@pytest.mark.slow
def test_a_wheel_is_installed_without_its_dependencies_and_only_with_the_right_hash(local_wheel):
    with pytest.raises(InstallationError, match="HASHES"):
        installation.install((Wheel("tiny", "1.0", "0" * 64),))
    assert not list(installation.cache_folder().iterdir())
    assert (installation.install((local_wheel,)) / "tiny" / "__init__.py").is_file()


@pytest.mark.slow
def test_no_network_gives_one_message_with_the_cause_and_the_way_on(monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PIP_CONFIG_FILE", "/dev/null")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{unheard.getsockname()[1]}/simple")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name in ("PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS"):
            monkeypatch.delenv(name, raising=False)
        with pytest.raises(InstallationError, match=r"(?s)connection.*run `playground magma install` again"):
            installation.install()
    assert not installation.is_installed()


def checkout(folder, core="2.0.1", scenarios="2.1.1"):
    for package, version in (("magma_core", core), ("magma_scenarios", scenarios)):
        (folder / package / "src" / package).mkdir(parents=True)
        (folder / package / "src" / package / "__init__.py").touch()
        (folder / package / "pyproject.toml").write_text(f'[project]\nversion = "{version}"\n')
    return folder


def test_the_variable_may_name_a_folder_of_checkouts(monkeypatch, tmp_path):
    monkeypatch.setenv(VARIABLE, str(checkout(tmp_path / "mine")))
    assert installation.packages()["magma_core"] == tmp_path / "mine/magma_core/src/magma_core"


def test_another_version_is_named_and_all_else_still_loads(monkeypatch, tmp_path):
    monkeypatch.setenv(VARIABLE, str(checkout(tmp_path / "mine", scenarios="3.0.0")))
    catalog = Catalog()
    assert "press_button.FirstTask" in catalog.presets
    with pytest.raises(ScenarioError, match=r"magma_scenarios 3\.0\.0.*made for magma-scenarios 2\.1\.1\. Unset"):
        catalog.preset("magma.laundry.MainDefinition")


def test_a_folder_without_magma_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv(VARIABLE, str(tmp_path))
    with pytest.raises(InstallationError, match="does not hold magma_core"):
        installation.packages()
