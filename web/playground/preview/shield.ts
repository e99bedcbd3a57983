/**
 * The empty document that holds the previewed page's frame. The page inherits its policy, which allows inline code and
 * no network, and which also stops the page from taking its own frame elsewhere.
 */
export const shieldHtml = `<!doctype html><html lang="en"><title>Preview</title>
<meta http-equiv="content-security-policy" content="default-src 'unsafe-inline' 'unsafe-eval' data: blob:; frame-src 'none'; form-action 'none'">
<style>html { background: white } pre { white-space: pre-wrap; overflow-wrap: anywhere; outline: 0 }
iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0 }</style>`;

/**
 * Where the service worker serves it. A frame that is loaded from a URL does not inherit the playground's own policy,
 * which may forbid the inline scripts of a previewed page.
 */
export const shieldPath = 'preview-frame';
