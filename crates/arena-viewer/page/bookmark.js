// Keeps the reader's place across a reload. A browser may refuse to store it, which costs only that.

const BOOKMARK_KEY = `arena ${location.pathname}`;

/** @param {Bookmark} bookmark */
export function saveBookmark(bookmark) {
  try {
    sessionStorage.setItem(BOOKMARK_KEY, JSON.stringify(bookmark));
  } catch {}
}

/** @returns {Bookmark | null} */
export function bookmarkBeforeReload() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    return arrival?.type === "navigate" ? null : JSON.parse(sessionStorage.getItem(BOOKMARK_KEY) ?? "null");
  } catch {
    return null;
  }
}
