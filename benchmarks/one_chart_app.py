"""The least that a Streamlit app with a chart can be: the yardstick for the pages."""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

text = st.text_input("Text", "Convenienc", live="80ms")
size = st.select_slider("Hidden size", [8, 16, 32, 64], 64)
st.session_state["step"] = st.session_state.get("step", 0) + st.button("Next")
heights = np.random.default_rng([len(text), size, st.session_state["step"]]).dirichlet(np.ones(27))
data = pd.DataFrame({"symbol": list("abcdefghijklmnopqrstuvwxyz_"), "probability": heights})
st.altair_chart(alt.Chart(data).mark_bar().encode(x="symbol", y="probability"))
