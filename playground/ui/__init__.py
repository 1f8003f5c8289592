"""Charts, widgets and their wording. With pages/, the only importer of Streamlit."""
