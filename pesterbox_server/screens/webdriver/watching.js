// Notes what DevTools would report of a page and WebDriver does not, and holds back the browser's own interface.
(() => {
  const { method } = document.currentScript.dataset;
  document.currentScript.remove();

  const MIDDLE_BUTTON = 1;
  const TAB_CODE = 9;
  const news = { leftAt: 0, isAsking: false, behind: [] };
  let features = [];
  let hasHadInput = false;
  let mayLeave = false;
  let onLeave = null;

  const listenFirst = (type, listener) => addEventListener(type, listener, { capture: true });
  // It is added again for each event, so that it runs after the page's own listeners.
  const listenLast = (type, listener) => {
    const unlessPrevented = (event) => event.defaultPrevented || listener(event);
    listenFirst(type, () => {
      removeEventListener(type, unlessPrevented);
      addEventListener(type, unlessPrevented);
    });
  };

  // WebDriver would answer the browser's "Leave site?" by itself, so the page gets an event of ours in place of the real one.
  function objects() {
    const event = new Event("beforeunload", { cancelable: true });
    Object.defineProperty(event, "returnValue", { value: "", writable: true });
    return (!dispatchEvent(event) || Boolean(event.returnValue)) && hasHadInput;
  }

  function isHeld(leave) {
    if (mayLeave) return false;
    news.isAsking = objects();
    [mayLeave, onLeave] = [!news.isAsking, leave];
    return news.isAsking;
  }

  listenFirst("beforeunload", (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    if (!mayLeave) objects(); // a script is leaving, which can't be held
    mayLeave = false;
    news.leftAt = Date.now();
  });

  for (const type of ["hashchange", "pageshow"]) listenFirst(type, (event) => (event.persisted ?? true) && (news.leftAt = 0));
  for (const type of ["mousedown", "keydown"]) listenFirst(type, () => ([hasHadInput, mayLeave] = [true, false]));

  const linkAt = (event) => event.composedPath()[0].closest?.("a[href]");
  const isWeb = ({ protocol }) => /^https?:$/.test(protocol);
  const isThisPage = ({ href }) => href.includes("#") && href.split("#")[0] === location.href.split("#")[0];

  function openBehind(event, link) {
    event.preventDefault();
    if (isWeb(link)) news.behind.push(link.href);
  }

  listenLast("click", (event) => {
    const link = linkAt(event);
    if (!link || link.protocol === "javascript:") return;
    if (event.ctrlKey || event.metaKey || event.shiftKey || !isWeb(link)) return openBehind(event, link);
    if (link.hasAttribute("download")) link.removeAttribute("download"); // so that the proxy takes it for a navigation
    if (link.target || isThisPage(link)) return;
    if (isHeld(() => location.assign(link.href))) event.preventDefault();
    else news.leftAt = Date.now();
  });

  // WebKit's driver releases every button as if it were the left one, which would make a click of each.
  let pressed = 0;
  listenFirst("mousedown", (event) => (pressed = event.button));
  for (const type of ["click", "auxclick"]) {
    listenFirst(type, (event) => {
      if (!pressed || !event.detail) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (pressed === MIDDLE_BUTTON && linkAt(event)) openBehind(event, linkAt(event));
    });
  }

  // WebKitGTK gives shift+Tab no name.
  listenFirst("keydown", (event) => event.keyCode === TAB_CODE && Object.defineProperty(event, "key", { value: "Tab" }));

  listenLast("submit", (event) => {
    const { target: form, submitter } = event;
    if (form.getAttribute("target") || form.getAttribute("method") === "dialog") return;
    if (isHeld(() => form.requestSubmit(submitter))) event.preventDefault();
    else news.leftAt = Date.now();
  });

  for (const type of ["contextmenu", "dragstart"]) listenLast(type, (event) => event.preventDefault());

  // WebDriver moves the focus to each window that it looks at, which a page must not take for the agent's doing.
  for (const type of ["blur", "focusout"]) {
    listenFirst(type, (event) => {
      const [target] = event.composedPath();
      const keepsFocus = target === window || target === target.getRootNode().activeElement;
      if (keepsFocus && !Document.prototype.hasFocus.call(document)) event.stopImmediatePropagation();
    });
  }
  document.hasFocus = () => true;

  const { open } = window;
  window.open = (url, name, asked = "") => {
    features = asked.replaceAll(" ", "").split(",");
    return open.call(window, url, name, asked);
  };

  window.watching = {
    isHeld: () => isHeld(null),
    answer(accept) {
      [news.isAsking, mayLeave] = [false, accept];
      if (accept && onLeave) {
        news.leftAt = Date.now();
        onLeave();
      }
    },
    takeFeatures: () => features.splice(0),
    takeNews: () => ({ ...news, method, behind: news.behind.splice(0) }),
  };
})();
