"""Finding and loading scenarios: built in, installed, authors' folders and files, and under MAGMA's names."""

from playground.catalog.catalog import Catalog
from playground.catalog.entries import Preset, Scenario
from playground.catalog.magma import MagmaPath
from playground.catalog.source import Source
from playground.magma.names import magma_names

__all__ = ["Catalog", "MagmaPath", "Preset", "Scenario", "Source", "magma_names"]
