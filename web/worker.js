// Serves what load.js has kept, when there is no network. The page itself is always asked for
// first, and it names the folder of its build, so a new build is picked up at the next visit.

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = event;
  const [home, address] = [registration.scope, request.url.split(/[?#]/)[0]];
  if ([home, `${home}index.html`].includes(address)) {
    event.respondWith(fetch(request.url, { cache: "no-cache" }).catch(async () => (await caches.match(home)) ?? Response.error()));
  } else if (address.startsWith(`${home}cgol-`) || address === `${home}manifest.json`) {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  }
});
