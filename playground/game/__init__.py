"""The rules of the Play page: the guessing game, its players, and the list that the room sends in. No Streamlit."""
