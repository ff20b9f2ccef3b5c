// The last page of signing in. A pop-up tells its opener and closes.
// One whose opener has been closed carries on by itself, as an ordinary tab does.

import { post, track } from "../js/requests.js";

track(async () => {
  if (!opener && window.name !== "sandboxid") return location.replace("/");
  await post("/auth/closing", { state: new URLSearchParams(location.search).get("state") ?? "" });
  if (!opener) return location.replace("/");
  opener.postMessage("sign-in ended", location.origin);
  close();
});
