// Edits that wait under this name could not be sent from the other one.

const link = document.getElementById("there");

function editsWait() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("mano "));
  } catch {
    return false; // Storage is forbidden, so nothing is in it.
  }
}

if (editsWait()) {
  document.cookie = `${link.dataset.stays}=yes; path=/; max-age=600; samesite=lax`;
  location.reload();
} else {
  location.replace(link.href + location.hash);
}
