// Shows what the game says, and sends it what the fingers hold.
import { stayAwake } from "./awake.js";
import { connect } from "./socket.js";
import { followTouches } from "./touch.js";

const byID = (id) => document.getElementById(id);

const touches = followTouches(() => game.send());
const game = connect({ held: touches.held, show, fail });
stayAwake(byID("awake"));

function setLayout(layout) {
  if (document.body.dataset.layout !== layout) {
    document.body.dataset.layout = layout;
    touches.release(); // a thumb that was on the gas must not answer a menu
  }
}

// Names go in as text, never as markup.
function show(view) {
  if (view.language && view.language !== document.documentElement.lang) {
    location.reload();
  }
  const seated = view.seat > 0;
  byID("name").textContent = seated ? view.name : "Berm";
  byID("number").textContent = seated ? view.number : "";
  byID("note").textContent = view.note;
  document.body.style.setProperty("--seat", seated ? view.colour : "");
  showKeys(view.keys.filter((key) => key.button));
  setLayout(!seated ? "unseated" : view.riding ? "riding" : "menu");
}

// showKeys adds a button for each key that the level's script listens for.
function showKeys(keys) {
  byID("keys").replaceChildren(...keys.map((key) => {
    const button = document.createElement("button");
    button.dataset.button = key.button;
    button.textContent = key.label;
    return button;
  }));
}

// The page holds the sentence for each reason, in its language.
function fail(reason) {
  byID("note").textContent = byID("note").dataset[reason];
  setLayout("waiting");
}
