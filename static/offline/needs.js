// On the play page, while the server is away: what needs it says so, and does nothing.

import { isAway } from "../live/outbox.js";
import { tell } from "../web/site.js";
import "./replies.js";
import "./signing-out.js"; // Now, since it could not be fetched later.

// As in offline.css.
const NEEDS = "main :is(a[href]:not([href^='#'], [data-pocket]), [method=post] button, [hx-post] button, [data-give], .picker:not([open]) > summary), [data-needs-server]";

document.addEventListener("click", (event) => {
  if (!isAway()) return;
  // With no service worker, leaving by the menu would lose the page too.
  const pressed = event.target.closest(navigator.serviceWorker?.controller ? NEEDS : `${NEEDS}, a[href]:not([href^='#'], [data-pocket])`);
  if (!pressed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  tell(`${pressed.dataset.needsServer || `“${pressed.textContent.trim()}”`} needs the server, which cannot be reached.`);
}, true);

// A browser that is short of room spares what an installed app has asked it to.
if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
