async ([within, rules]) => {
  // Contrast is four fifths of axe's time, and depends on how a text is styled, not on what it
  // says. So of all the texts that share a style and a background, only the longest is measured.
  const background = (element) => {
    if (!element) return "";
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const own = [element.tagName, element.classList, backgroundColor, backgroundImage, opacity];
    return `${background(element.parentElement)} > ${own}`;
  };
  const longest = new Map();
  for (const element of document.querySelectorAll(`:is(${within}) *`)) {
    element.removeAttribute("data-measured");
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const text = element.matches("input, select, textarea")
      ? `${element.value} `
      : texts.map((node) => node.data.trim()).join("");
    if (!text || !element.checkVisibility({ visibilityProperty: true })) continue;
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    const look = [background(element), color, fontSize, fontWeight, element.disabled].join();
    if (text.length > (longest.get(look)?.text.length ?? 0)) longest.set(look, { element, text });
  }
  for (const { element } of longest.values()) element.setAttribute("data-measured", "");
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-measured]" }] });

  // Preloading would inject styles, which the Content-Security-Policy refuses.
  const options = { ...rules, preload: false, resultTypes: ["violations"] };
  const { violations } = await axe.run(within === ":root" ? document : within, options);
  return violations.map(({ id, nodes }) => [id, nodes[0].html]);
};
