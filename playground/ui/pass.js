// Keeps the presenter's pass in this browser, and shows it over the WebSocket after a reload. See access.py.
// It is kept in a cookie, since a frame on another site may be denied local storage. Only this script reads the
// cookie: Community Cloud would not hand it to the server.

const PREFIX = "playground-presenter=";
const DAY_SECONDS = 24 * 60 * 60;

function scope() {
  const isFramedByAnotherSite = window.parent !== window && !window.frameElement;
  if (isFramedByAnotherSite) return "samesite=none; secure; partitioned"; // kept for that site's frames alone
  return location.protocol === "https:" ? "samesite=strict; secure" : "samesite=strict";
}

function kept() {
  const cookie = document.cookie.split("; ").find((each) => each.startsWith(PREFIX));
  return cookie?.slice(PREFIX.length);
}

export default function ({ data: { pass, isShown }, setStateValue }) {
  if (pass) {
    document.cookie = `${PREFIX}${pass}; path=/; max-age=${DAY_SECONDS}; ${scope()}`;
  } else if (!isShown && kept()) {
    setStateValue("shown", kept());
  }
}
