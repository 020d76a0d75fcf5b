// Handing text to the player.

/**
 * Select a field's text and copy it. Over plain HTTP, or in a frame, there may be no clipboard.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {Promise<string>} what to tell the player
 */
export async function copyFrom(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return "Copied.";
  } catch {
    return "It is selected, for you to copy.";
  }
}
