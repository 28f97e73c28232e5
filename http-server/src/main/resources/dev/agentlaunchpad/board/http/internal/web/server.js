// The page's requests.

/** The server answered, and said no. Any other error means that it was not reached. */
export class Refusal extends Error {
  constructor(status, { code, message, parts } = {}) {
    super(message ?? `The server answered with status ${status}.`);
    this.status = status;
    this.code = code;
    /** The message in pieces, of which every second is the name of a field. */
    this.parts = parts ?? [this.message];
  }
}

const PATIENCE_MS = 30_000;

export function read(route, parameters, signal) {
  return request(`ui/${route}?${new URLSearchParams(parameters)}`, {}, signal);
}

export const newKey = () => `web-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;

/** A call keeps its key until it succeeds, even through a reload, so the server knows a repeat. */
export async function callTool(tool, input) {
  const body = JSON.stringify(input);
  const call = `taskboard.call.${tool} ${body}`;
  const headers = { "Idempotency-Key": (sessionStorage[call] ??= newKey()) };
  const reply = await request(`ui/actions/${tool}`, { method: "POST", body, headers });
  sessionStorage.removeItem(call);
  return reply;
}

export async function signOut() {
  await request("sign-out", { method: "POST" });
  sessionStorage.clear();
}

async function request(url, options, signal) {
  const response = await fetch(url, {
    ...options,
    headers: { "Content-Type": "application/json", "Taskboard-Page": "1", ...options.headers },
    signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)].filter(Boolean)),
  });
  if (response.ok) return response.json();
  const body = await response.json().catch(() => null);
  throw new Refusal(response.status, body?.error);
}
