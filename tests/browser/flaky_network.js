// Stands between the pad and the server. `network.state` says what becomes of the next requests.
{
  const send = window.fetch.bind(window);
  const fail = () => Promise.reject(new TypeError("No network"));
  const network = {
    state: sessionStorage.getItem("network") ?? "up",
    delayed: [],
    set(state) {
      network.state = state;
      sessionStorage.setItem("network", state);
    },
    async deliverDelayed() {
      for (const request of network.delayed.splice(0)) await send(...request);
    },
  };
  window.network = network;
  // It opens and then brings no news, so the pad takes an old sheet for the latest.
  const laggingStream = () => {
    const heartbeat = new TextEncoder().encode('data: {"version":"0"}\n\n');
    const body = new ReadableStream({ start: (stream) => stream.enqueue(heartbeat) });
    return new Response(body, { headers: { "Content-Type": "text/event-stream" } });
  };
  window.fetch = async (url, options) => {
    const { state } = network;
    if (state === "down") return fail();
    if (url.includes("/events/")) return window.hasStream ? laggingStream() : fail();
    if (options.method === "GET") {
      if (state !== "overtaken" || !url.includes("/pad/")) return send(url, options);
      // As if whatever has happened had happened just after this poll.
      network.set("up");
      return new Response(null, { status: 304 });
    }
    if (state === "up" || state === "overtaken") return send(url, options);
    network.set("down");
    if (state === "loses the reply") await send(url, options);
    if (state === "delays the request") network.delayed.push([url, { ...options, signal: null }]);
    return fail();
  };
}
