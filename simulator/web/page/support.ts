// Whether this browser can run the page.

/**
 * The first versions that obey 'wasm-unsafe-eval' in the page's content security policy. Earlier ones
 * of Safari and Chrome refuse all WebAssembly under a policy. The page uses nothing newer.
 */
export const NEEDS =
  "Palmetto needs Safari 16 (iOS 16), Chrome 97, Firefox 102 or newer, with WebAssembly turned on.";

const EMPTY_MODULE = new TextEncoder().encode("\0asm\x01\0\0\0");

export async function isSupported(): Promise<boolean> {
  try {
    await WebAssembly.instantiate(EMPTY_MODULE);
    return "HTMLDialogElement" in window;
  } catch {
    return false;
  }
}
