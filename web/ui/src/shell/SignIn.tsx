import { useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../api/hooks";
import { signIn } from "../api/login";
import type { Failure, Login } from "../api/types";
import { Button } from "../ui/Button";
import { readFields } from "../ui/dialogs";
import { Alert } from "../ui/feedback";
import { Field } from "../ui/fields";

export function SignIn({ login, notice }: { login: Login; notice?: Failure }) {
  const { busy, failure = notice, attempt } = useAction();
  const form = useRef<HTMLFormElement>(null);

  useLayoutEffect(() => {
    document.title = "Sign in · Skep";
    [...(form.current?.querySelectorAll("input") ?? [])].find((input) => !input.value)?.focus();
  }, []);

  function submit(event: SubmitEvent) {
    const fields = readFields(event);
    attempt(() => signIn({ user: fields.text("user").trim(), password: fields.text("password") }));
  }

  return (
    <main class="sign-in">
      <form class="card stack" ref={form} onSubmit={submit}>
        <img src="favicon.svg" alt="" width="44" height="44" />
        <h1>Sign in to Skep</h1>
        {login.user && <p class="muted">You were signed out. Sign in again to go on where you were.</p>}
        <Field
          label="User"
          name="user"
          autocomplete="username"
          required
          defaultValue={login.user ?? (login.firstPassword ? "admin" : "")}
        />
        <Field label="Password" name="password" type="password" autocomplete="current-password" required />
        {failure && <Alert failure={failure} />}
        <Button type="submit" look="primary" aria-busy={busy}>
          Sign in
        </Button>
        {login.firstPassword && (
          <p class="muted">
            The first password of <b>admin</b> is in the file <code>admin-password</code> in the server's home, which is
            usually <code>~/.skep</code>.
          </p>
        )}
      </form>
    </main>
  );
}
