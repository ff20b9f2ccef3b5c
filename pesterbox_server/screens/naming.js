// An element's ARIA role and accessible name. Chromium's own computedRole and computedName rebuild its whole
// accessibility tree on each call, which made one tree cost half a second.
(() => {
  const ROLES = {
    a: "link", article: "article", aside: "complementary", button: "button", dialog: "dialog", fieldset: "group",
    footer: "contentinfo", form: "form", h1: "heading", h2: "heading", h3: "heading", h4: "heading", header: "banner",
    img: "image", li: "listitem", main: "main", nav: "navigation", select: "combobox", summary: "button",
    table: "table", textarea: "textbox", tr: "row",
  };
  const INPUT_ROLES = {
    button: "button", checkbox: "checkbox", file: "button", number: "spinbutton", radio: "radio", range: "slider",
    search: "searchbox", submit: "button",
  };
  const NAMED_BY_CONTENT = ["button", "checkbox", "heading", "link", "menuitem", "option", "radio", "switch", "tab"];

  function content(node, named) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.nodeValue : "";
    const { display } = getComputedStyle(node);
    if (node === named || node.ariaHidden === "true" || display === "none") return "";
    const own = node.ariaLabel ?? node.getAttribute("alt");
    const text = own ?? [...node.childNodes].map((child) => content(child, named)).join("");
    return display === "inline" && own === null && !node.matches("br, svg") ? text : ` ${text} `;
  }

  function roleOf(element) {
    if (element.ariaHidden === "true" || element.getAttribute("alt") === "") return null;
    if (element.matches("[role=none], [role=presentation]")) return null;
    if (element.hasAttribute("role")) return element.getAttribute("role").replace("img", "image");
    if (element.localName === "input") return INPUT_ROLES[element.type] ?? "textbox";
    if (element.matches("section:is([aria-label], [aria-labelledby])")) return "region";
    if (element.matches("a:not([href]), :is(article, aside, main, nav, section) :is(header, footer)")) return null;
    return ROLES[element.localName] ?? null;
  }

  function nameOf(element, role) {
    const from = (nodes) => [...nodes ?? []].map((node) => content(node, element)).join(" ").trim();
    return from(element.ariaLabelledByElements)
      || element.ariaLabel
      || from(element.labels)
      || element.getAttribute("alt")
      || from(element.querySelectorAll(":scope > :is(legend, caption)"))
      || (NAMED_BY_CONTENT.includes(role) && [...element.childNodes].map((node) => content(node)).join("").trim())
      || element.getAttribute("title")
      || element.getAttribute("placeholder")
      || "";
  }

  return { roleOf, nameOf };
})()
