// The server's HTTP side, and the tokens with which this browser is logged in.

// An admin's token ends with the tab. A member's is kept, so that a link from the club opens at once.
const adminKey = 'berm-token';
const memberKey = 'berm-member';
const patienceMs = 8000;

// Sends "change" at each login and logout, with the reason for an ended login as its detail.
export const session = new EventTarget();

export const isAdmin = () => sessionStorage.getItem(adminKey) !== null;
export const currentToken = () => sessionStorage.getItem(adminKey) ?? localStorage.getItem(memberKey);
export const announce = (detail) => session.dispatchEvent(new CustomEvent('change', { detail }));

export function logInAdmin(token) {
  sessionStorage.setItem(adminKey, token);
  announce();
}

export function logInMember(token) {
  localStorage.setItem(memberKey, token);
  announce();
}

function endLogin(why) {
  if (isAdmin()) sessionStorage.removeItem(adminKey);
  else localStorage.removeItem(memberKey);
  announce(why);
}

// Forgets the tokens at once, whether or not the server answers. Only an admin's account has a login there to end.
export function logOut() {
  const token = sessionStorage.getItem(adminKey);
  if (token) command('logout', {}, { token }).catch(() => {});
  localStorage.removeItem(memberKey);
  endLogin('You have logged out.');
}

addEventListener('storage', (event) => event.key === memberKey && announce()); // in another tab

// Refusal is an answer of the server's own, and any other error means that there was none.
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// Outdated is thrown for an answer that was meant for a login which has ended since, and so must not be shown.
export class Outdated extends Error {}

const silence = () => new Error('The server is not answering.');

// Returns the headers and the body of an answer, which is JSON unless it is a file. What a proxy says in the server's place is silence.
export async function exchange(path, { token = currentToken(), waitMs = patienceMs, signal, ...options } = {}) {
  const asker = currentToken();
  let response;
  let body;
  try {
    response = await fetch(`api/${path}`, {
      ...options,
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      signal: AbortSignal.any([AbortSignal.timeout(waitMs), signal].filter(Boolean)),
    });
    body = await (response.ok && response.headers.has('Content-Disposition') ? response.blob() : response.json());
  } catch {
    throw asker === currentToken() ? silence() : new Outdated();
  }
  if (asker !== currentToken()) throw new Outdated();
  if (body?.login_ended && token === asker) {
    endLogin(`${body.login_ended} Log in again.`);
    throw new Outdated();
  }
  if (response.ok) return { headers: response.headers, body };
  throw body?.error && response.status < 502 ? new Refusal(body.error, response.status) : silence();
}

export const request = async (path, options) => (await exchange(path, options)).body;

export const post = (path, body, options) => request(path, { ...options, method: 'POST', body: JSON.stringify(body) });

export const command = (name, body = {}, options = {}) => post(`commands/${encodeURIComponent(name)}`, body, options);
