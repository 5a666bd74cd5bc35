// A preview answers a form, which Back would ask to send again. This makes it a plain visit.
history.replaceState(history.state, "", location.href);
