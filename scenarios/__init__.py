"""The built-in scenarios. Import them as `playground.scenarios`."""
