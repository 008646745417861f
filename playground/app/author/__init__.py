"""Writing a scenario without Python. Only `panels` knows of Streamlit."""
