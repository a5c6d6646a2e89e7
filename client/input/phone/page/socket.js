// Keeps a connection to the game. The package comment of phone describes the messages.
const heartbeat = 150; // ms; the game lets the buttons go when a few of these are missing
const patience = 3000; // ms without a word from the game, which repeats its view every second
const retry = 500; // ms
const full = 4000;
const replaced = 4001;

// ownID is how the game knows this phone again, also after the code has been scanned anew.
function ownID() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    return (localStorage.phone ??= fresh);
  } catch {
    return fresh; // the browser keeps nothing
  }
}

export function connect({ held, show, fail }) {
  const url = `ws://${location.host}${location.pathname}socket?id=${ownID()}`;
  let socket, timer;

  function send() {
    if (socket.readyState === WebSocket.OPEN && !document.hidden) {
      socket.send(held().join(" "));
    }
  }

  function expectWord() {
    clearTimeout(timer);
    timer = setTimeout(lost, patience);
  }

  function open() {
    socket = new WebSocket(url);
    socket.onopen = send;
    socket.onclose = lost;
    let shown;
    socket.onmessage = ({ data }) => {
      expectWord();
      if (data !== shown) {
        shown = data;
        show(JSON.parse(data));
      }
    };
    expectWord();
  }

  function lost(event) {
    clearTimeout(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
    if (event?.code === replaced) { // two tabs would otherwise take the seat from each other for ever
      fail("replaced");
      addEventListener("pointerdown", open, { once: true });
      return;
    }
    fail(event?.code === full ? "full" : "lost");
    timer = setTimeout(open, retry);
  }

  open();
  setInterval(send, heartbeat);
  return { send };
}
