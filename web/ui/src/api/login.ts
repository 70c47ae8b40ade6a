import { signal } from "@preact/signals";
import { bytes } from "../format";
import { ApiError, get, post, remove, signInExpired } from "./client";
import type { Login } from "./types";

export const login = signal<Login | undefined>(undefined);

export async function refreshLogin() {
  login.value = await get<Login>("/login");
}

export async function signIn(credentials: { user: string; password: string } | { token: string }) {
  const before = login.value?.user;
  const now = await post<Login>("/login", credentials);
  // What the page holds was the other user's.
  if (before && before !== now.user) return location.reload();
  login.value = now;
  signInExpired.value = false;
}

export async function signOut() {
  await remove("/login");
  location.replace(location.pathname);
}

/** Spares the wait for an upload that the server would refuse. */
export function checkUploadSize(file: File) {
  const limit = login.value?.uploadLimit;
  if (limit !== undefined && file.size > limit) {
    throw new ApiError(413, {
      message: `${file.name} has ${bytes(file.size)}, and an upload may have ${bytes(limit)}.`,
      hint: "Copy it with 'hadoop fs -put', or raise skep.web.upload.size.",
    });
  }
}
