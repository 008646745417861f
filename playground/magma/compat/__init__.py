"""Our classes under MAGMA's signatures, for a provider that is loaded without MAGMA. `names.py` leads to them."""
