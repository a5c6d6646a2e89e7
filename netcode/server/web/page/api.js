// The server's HTTP side, and the token with which this tab is logged in.

const tokenKey = 'berm-token';

// Sends "change" at each login and logout.
export const session = new EventTarget();

export const loggedIn = () => sessionStorage.getItem(tokenKey) !== null;

export function setToken(token) {
  if (token) sessionStorage.setItem(tokenKey, token);
  else sessionStorage.removeItem(tokenKey);
  session.dispatchEvent(new Event('change'));
}

// Returns the JSON answer. A refusal is thrown, with the server's words.
export async function request(path, options = {}, token = sessionStorage.getItem(tokenKey)) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(`api/${path}`, { ...options, headers }).catch(() => {
    throw new Error('The server does not answer');
  });
  if (response.status === 401 && token && token === sessionStorage.getItem(tokenKey)) setToken(null);
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

export const command = (name, body = {}, token = undefined) =>
  request(`commands/${encodeURIComponent(name)}`, { method: 'POST', body: JSON.stringify(body) }, token);
