// Installs the service worker, and offers a new version without ever restarting by itself.

import { element } from "./dom.ts";

export async function workOffline(): Promise<void> {
  // This throws on plain HTTP and where storage is blocked. The page then needs the network.
  const workers = navigator.serviceWorker;
  let controlled = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if (controlled) offerRestart();
    controlled = true;
  });
  const registration = await workers.register("worker.js", { updateViaCache: "none" });

  // An installed app can stay open for weeks. A check that fails is made again next time.
  const check = () => {
    if (!document.hidden) registration.update().catch(() => {});
  };
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
}

function offerRestart(): void {
  element("update").hidden = false;
  element("restart").onclick = () => location.reload();
  element("more").classList.add("news");
  element("more").setAttribute("aria-label", "Help and records. A new version is ready");
}
