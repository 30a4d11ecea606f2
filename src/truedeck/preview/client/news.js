// Hears from the server. A browser allows a host six connections, so all open pages share one.

const NAME = "truedeck-preview";

/** `hear` is told whether the server is there, whenever it has news or goes. */
export function listen(hear) {
  const others = new BroadcastChannel(NAME);
  others.onmessage = ({ data }) => hear(data);
  navigator.locks.request(NAME, () => {
    const source = new EventSource(new URL("news", import.meta.url));
    source.onmessage = source.onerror = ({ type }) => {
      others.postMessage(type === "message");
      hear(type === "message");
    };
    return new Promise(() => {}); // The lock passes to another page when this one goes.
  });
}
