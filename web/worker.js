// Serves what load.js has kept, when there is no network. The page itself is always asked for
// first, and it names the folder of its build, so a new build is picked up at the next visit.

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = event;
  const [home, address] = [registration.scope, request.url.split(/[?#]/)[0]];
  if ([home, `${home}index.html`].includes(address)) {
    const kept = async (failure) => (await caches.match(home)) ?? failure;
    // Only the browser itself may follow a page's redirect.
    const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
    event.respondWith(fresh.then((page) => (page.status < 500 ? page : kept(page)), () => kept(Response.error())));
  } else if (address.startsWith(`${home}cgol-`) || address === `${home}manifest.json`) {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  }
});
