// Keeps the address in step with the page's state. Streamlit's own way would add to the history at every change.

export default function ({ data: { page, query } }) {
  const isHere = () => location.pathname.split("/").pop() === page;
  if (isHere()) history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
}
