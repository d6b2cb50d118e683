const banner = document.getElementById('error');

/** Runs an action of the user's. The banner shows its failure, if any, in place of an older one. */
export async function attempt(action) {
  banner.hidden = true;
  try {
    await action();
  } catch (failure) {
    banner.textContent = failure.message;
    banner.hidden = false;
  }
}
