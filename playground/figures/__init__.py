"""Pictures of a trace. Nothing here knows of Streamlit, so pages, saved files and notebooks share them."""
