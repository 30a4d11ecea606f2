// Shares named states down a chain of windows: the audience's, the speaker's, and its frame for the upcoming slide.
// It uses messages, because windows opened from `file://` may not touch each other.
//
// No state is sent back to where it came from. When two changes cross, the follower's wins in both windows: it numbers
// its changes, and ignores what its leader sent before hearing the latest.

// A follower keeps calling, so that it is found again after its leader reloads.
const GREETING_MS = 500;

const receiver = new URLSearchParams(location.search).get("receiver");
export const role = ["speaker", "upcoming"].includes(receiver) ? receiver : "audience";

export function linkWindows() {
  const leader = { speaker: opener, upcoming: parent }[role];
  const visit = Math.random(); // tells one load of a window from the next
  const followers = new Map(); // window → {visit, heard}
  const states = new Map(); // name → {read, write}
  const early = new Map(); // name → what arrived before it was linked
  const changedAt = new Map(); // name → the number of its last change here
  let changes = 0;
  let writing = false;

  const post = (target, type, fields) =>
    target.postMessage({ truedeck: type, deck: location.pathname, ...fields }, "*");
  const entriesOf = (names) =>
    names.map((name) => [name, states.get(name).read()]).filter(([, state]) => state !== undefined);

  // In one message, or a window could turn a slide while it holds only part of the state.
  function tell(names, windows) {
    const entries = entriesOf(names);
    for (const each of windows) post(each, "state", { entries, heard: followers.get(each).heard });
  }

  function take(entries, source) {
    const known = entries.filter(([name]) => states.has(name));
    for (const [name, state] of entries) if (!states.has(name)) early.set(name, state);
    writing = true;
    try {
      for (const [name, state] of known) states.get(name).write(state);
    } finally {
      writing = false;
    }
    const others = [...followers.keys()].filter((each) => each !== source);
    tell([...new Map(known).keys()], others);
  }

  function receive({ data, source }) {
    if (!data?.truedeck || data.deck !== location.pathname || !source) return;
    if (data.truedeck === "state" && source === leader) {
      take(data.entries.filter(([name]) => (changedAt.get(name) ?? 0) <= data.heard));
    } else if (data.truedeck === "change" && followers.has(source)) {
      followers.get(source).heard = data.changes;
      take(data.entries, source);
    } else if (data.truedeck === "hello" && [source.opener, source.parent].includes(window)) {
      if (followers.get(source)?.visit === data.visit) return;
      followers.set(source, { visit: data.visit, heard: data.changes });
      tell([...states.keys()], [source]);
    }
  }

  function share(name) {
    if (writing) return;
    tell([name], followers.keys());
    if (role !== "speaker" || !leader) return;
    changedAt.set(name, ++changes);
    post(leader, "change", { entries: entriesOf([name]), changes });
  }

  addEventListener("message", receive);
  if (leader) {
    const greet = () => post(leader, "hello", { visit, changes });
    greet();
    setInterval(greet, GREETING_MS);
  }

  return {
    /** Returns the function to call when the state has changed in this window. */
    link(name, state) {
      states.set(name, state);
      if (early.has(name)) take([[name, early.get(name)]]);
      else tell([name], followers.keys());
      return () => share(name);
    },
    follower: () => [...followers.keys()].find((each) => !each.closed),
  };
}
