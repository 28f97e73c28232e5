// The browser's notifications, for a person who asked to hear when something newly needs them.

import { go, taskHref } from "./address.js";
import { toast } from "./dialogs.js";
import { saveWish, wantsNotifications } from "./preferences.js";
import { STATES, count } from "./words.js";

/** They take a page that is local or behind TLS, and on Android a service worker. */
export const canNotify =
  isSecureContext && "Notification" in window && !navigator.userAgent.includes("Android");

let before;

export const isNotifying = () => wantsNotifications() && Notification.permission === "granted";

export async function switchNotifications() {
  if (isNotifying()) return saveWish(false);
  const isAllowed = (await Notification.requestPermission()) === "granted";
  saveWish(isAllowed);
  if (!isAllowed) toast("The browser does not allow notifications from this site.", "failed");
}

const identity = (task) => [task.id, task.state, task.submitted_at].join(" ");

export function announce(needs) {
  const last = before;
  before = needs;
  if (!last || !canNotify || !isNotifying()) return;
  const known = new Set(last.first.map(identity));
  const fresh = needs.first.filter((task) => !known.has(identity(task)));
  // In a list that is cut short, an old task can move up and look new.
  const isWhole = [last, needs].every(({ first, total }) => first.length === total);
  const added = isWhole ? fresh.length : needs.total - last.total;
  if (added <= 0) return;
  const only = isWhole && added === 1 && fresh[0];
  // The tag lets several tabs show it once.
  const notification = only
    ? new Notification(`${only.id} needs you`, {
        body: `${STATES[only.state]}: ${only.title}`,
        tag: identity(only),
      })
    : new Notification(`${count(added, "more task")} for you`, { tag: `needs ${needs.total}` });
  notification.onclick = () => {
    window.focus();
    if (only) go(taskHref(only.id));
  };
}
