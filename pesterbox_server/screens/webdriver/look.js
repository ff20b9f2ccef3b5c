// Starts `work` if it is given. Gives its outcome once it has one, and the page's news. A promise is polled and never
// awaited, since WebKit's driver may wait for ever on a page that is replaced.
(id, work) => {
  if (work) {
    const call = (window.driverCall = { id });
    const fail = (error) => (call.outcome = { error: String(error) });
    try {
      const value = work();
      if (value instanceof Promise) value.then((value) => (call.outcome = { value }), fail);
      else call.outcome = { value };
    } catch (error) {
      fail(error);
    }
  }
  const [navigation] = performance.getEntriesByType("navigation");
  return JSON.stringify({
    ...window.watching?.takeNews(),
    document: (window.documentId ??= Math.random()),
    url: location.href,
    arrival: navigation?.type ?? "navigate",
    entries: history.length,
    isReplaced: window.driverCall?.id !== id,
    outcome: window.driverCall?.outcome,
  });
}
