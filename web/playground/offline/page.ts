const icon =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none' stroke='%2314a085' stroke-width='2.4' stroke-linecap='round' stroke-linejoin='round'%3E%3Cpath d='M11 2l7.5 4.3v8.7L11 19.3 3.5 15V6.3zM17 17l5 5'/%3E%3C/svg%3E";

/** The playground's HTML around its scripts, for the site and for the single file. */
export const pageHtml = (scripts: string) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<meta name="description" content="Node.js in a browser tab, where you can watch it work.">
<title>nodeglass</title>
<link rel="icon" href="${icon}">
<noscript>nodeglass needs JavaScript.</noscript>
<div id="app"></div>
${scripts}
</html>
`;
