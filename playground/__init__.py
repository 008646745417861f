"""The API that scenario authors write against."""
