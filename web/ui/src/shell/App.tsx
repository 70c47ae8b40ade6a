import { useEffect, useState } from "preact/hooks";
import { asFailure, signInExpired } from "../api/client";
import { login, refreshLogin, signIn } from "../api/login";
import type { Failure } from "../api/types";
import { Loaded } from "../ui/feedback";
import { SignIn } from "./SignIn";
import { Workspace } from "./Workspace";

const LINK_IS_SPENT = { message: "That link has been used, or is too old. Sign in with the password." };

export function App() {
  const [failure, setFailure] = useState<Failure>();
  const [linkFailed, setLinkFailed] = useState(false);

  useEffect(() => {
    async function start() {
      const token = new URLSearchParams(location.hash.slice(1)).get("token");
      if (token) {
        history.replaceState(null, "", location.pathname);
        await signIn({ token }).catch(() => setLinkFailed(true));
      }
      if (!login.value) await refreshLogin();
    }
    start().catch((error) => setFailure(asFailure(error)));
  }, []);

  return (
    <Loaded from={{ value: login.value, failure, reload: () => location.reload() }}>
      {(current) =>
        current.user && !signInExpired.value ? (
          <Workspace />
        ) : (
          <SignIn login={current} notice={linkFailed ? LINK_IS_SPENT : undefined} />
        )
      }
    </Loaded>
  );
}
