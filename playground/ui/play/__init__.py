"""The Play page: the room against the network, on the projector and on phones."""
