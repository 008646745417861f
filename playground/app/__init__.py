"""The Streamlit pages and panels."""
