// Keeps the result of a long text scrolled to about where its writer is.

const text = document.querySelector(".writing textarea");
const result = document.querySelector(".writing .result");

function follow() {
  const share = text.scrollTop / Math.max(1, text.scrollHeight - text.clientHeight);
  const atEnd = document.activeElement === text && text.selectionEnd === text.value.length;
  result.scrollTop = (atEnd ? 1 : share) * (result.scrollHeight - result.clientHeight);
}

text.addEventListener("scroll", follow);
new MutationObserver(follow).observe(result, { childList: true, subtree: true });
