// The page's requests.

/** The server answered, and said no. Any other error means that it was not reached. */
export class Refusal extends Error {
  constructor(status, { code, message } = {}) {
    super(message ?? `The server answered with status ${status}.`);
    this.status = status;
    this.code = code;
  }
}

const PATIENCE_MS = 30_000;

export function read(route, parameters, signal) {
  return request(`ui/${route}?${new URLSearchParams(parameters)}`, {}, signal);
}

export function callTool(tool, input) {
  return request(`ui/actions/${tool}`, { method: "POST", body: JSON.stringify(input) });
}

export function signOut() {
  return request("sign-out", { method: "POST" });
}

async function request(url, options, signal) {
  const response = await fetch(url, {
    ...options,
    headers: { "Content-Type": "application/json", "Taskboard-Page": "1" },
    signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)].filter(Boolean)),
  });
  if (response.ok) return response.json();
  const body = await response.json().catch(() => null);
  throw new Refusal(response.status, body?.error);
}
