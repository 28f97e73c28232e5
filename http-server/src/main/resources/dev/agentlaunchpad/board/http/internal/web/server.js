// The page's two requests.

/** The server answered, and said no. Any other error means that it was not reached. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const PATIENCE_MS = 30_000;

export function readState(signal) {
  const either = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]);
  return request(`ui/state${location.search}`, { signal: either });
}

export function callTool(tool, input) {
  return request(`ui/actions/${tool}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "Taskboard-Page": "1" },
    body: JSON.stringify(input),
  });
}

async function request(url, options) {
  const response = await fetch(url, options);
  if (response.ok) return response.json();
  const body = await response.json().catch(() => null);
  const message = body?.error?.message ?? `The server answered with status ${response.status}.`;
  throw new Refusal(response.status, message);
}
