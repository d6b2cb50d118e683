// The keys of the calls that have had no answer, which a second try must send again, even after a reload.

const PREFIX = 'kith.unanswered.';

/** The key of an earlier try of a call, or a new one. It is kept until `settle` is called. @param {string} call */
export function keyFor(call) {
  const name = PREFIX + digest(call);
  // crypto.randomUUID is absent from a page that came over plain HTTP from another machine.
  const key = sessionStorage.getItem(name) ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
  sessionStorage.setItem(name, key);
  return {key, settle: () => sessionStorage.removeItem(name)};
}

export function forgetKeys() {
  for (const name of Object.keys(sessionStorage)) if (name.startsWith(PREFIX)) sessionStorage.removeItem(name);
}

/**
 * FNV-1a, since a call can be larger than the storage. If two collide, the server refuses the key for the other body.
 * @param {string} text
 */
function digest(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}
