import { signal } from "@preact/signals";
import { type Query, withQuery } from "../address";
import type { Failure } from "./types";

export class ApiError extends Error implements Failure {
  readonly hint: string | null;

  constructor(
    readonly status: number,
    failure: Failure,
  ) {
    super(failure.message);
    this.hint = failure.hint ?? null;
  }
}

/** Set when the server no longer knows the cookie, as after a restart. */
export const signInExpired = signal(false);

/** These answer 401 to a wrong password, which says nothing of the cookie. */
const PASSWORD_CALLS = ["/login", "/password"];

export const apiUrl = (path: string, query?: Query) => `api${withQuery(path, query)}`;
export const get = <T>(path: string, query?: Query, signal?: AbortSignal) =>
  call<T>(withQuery(path, query), { signal });
export const post = <T>(path: string, body: object = {}) => call<T>(path, json("POST", body));
export const put = <T>(path: string, body: object, options?: RequestInit) =>
  call<T>(path, { ...json("PUT", body), ...options });
export const remove = (path: string) => call<unknown>(path, json("DELETE", {}));

function json(method: string, body: object): RequestInit {
  return { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
}

async function call<T>(path: string, options: RequestInit): Promise<T> {
  let response: Response;
  let text: string;
  try {
    response = await fetch(apiUrl(path), options);
    text = await response.text();
  } catch {
    throw unreachable();
  }
  return answer(path, response.status, text);
}

/** Streams a file to the server. Unlike `fetch`, an XMLHttpRequest tells how far it has come. */
export async function upload<T>(
  method: "POST" | "PUT",
  path: string,
  file: File,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<T> {
  const request = new XMLHttpRequest();
  await new Promise((resolve, reject) => {
    request.open(method, apiUrl(path));
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.upload.onprogress = (event) => onProgress(event.loaded / (event.total || 1));
    request.onload = resolve;
    request.onabort = () => reject(signal.reason);
    request.onerror = () =>
      reject(
        new ApiError(0, {
          message: `${file.name} could not be sent.`,
          hint: "Check that it is a file and not a folder, and that the server is running.",
        }),
      );
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
  return answer(path, request.status, request.responseText);
}

function answer<T>(path: string, status: number, text: string): T {
  if (status < 400) return JSON.parse(text);
  if (status === 401 && !PASSWORD_CALLS.includes(path)) signInExpired.value = true;
  throw new ApiError(status, failureIn(text) ?? { message: `The server answered with status ${status}.` });
}

function failureIn(text: string): Failure | undefined {
  try {
    return JSON.parse(text).error;
  } catch {
    // A proxy's own error page.
    return undefined;
  }
}

function unreachable() {
  return new ApiError(0, { message: "The server does not answer.", hint: "Check that it is running, then try again." });
}

export function asFailure(error: unknown): Failure {
  return error instanceof Error ? error : { message: String(error) };
}
