"""Start it with `make run`, `rnn-playground` or `streamlit run streamlit_app.py`. ui/pages.py lists the pages."""

import streamlit as st

from playground.ui import frame
from playground.ui.play import phones


def show() -> None:
    frame.run()


if __name__ == "__main__":  # as Streamlit's AppTest runs it
    show()
else:
    # Served as a plain script, a fresh server would look for its first address among the file names in pages/.
    app = st.App(show, routes=[phones.route()])
    frame.start_server()
