// What this browser remembers: the person's name, the wish for notifications and the theme.

export function savedName() {
  return localStorage.getItem("taskboard.name") ?? "";
}

export function saveName(name) {
  localStorage.setItem("taskboard.name", name);
}

export function wantsNotifications() {
  return localStorage.getItem("taskboard.notify") === "true";
}

export function saveWish(forNotifications) {
  localStorage.setItem("taskboard.notify", forNotifications);
}

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem("taskboard.theme") ?? "system";
}

/** Switches to the other theme; back at the system's, the page follows the system again. */
export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  const isOther = document.documentElement.dataset.theme === other;
  localStorage.setItem("taskboard.theme", isOther ? "system" : other);
  applyTheme();
}
