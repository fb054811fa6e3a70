/** The HTML around the code, for the page that is built and for a page that is saved from it. */

/** With this, the browser itself refuses any request. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; " +
  "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/** `embedded` maps each element's id to base64. Nothing that a user's file says is passed in. */
export function pageHtml(style: string, code: string, embedded: Record<string, string>): string {
  const element = (name: string, attributes: string, text: string): string =>
    `<${name} ${attributes}>${text}</${name}>`;
  return [
    "<!doctype html>",
    '<html lang="en"><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<link rel="icon" href="data:,">',
    "<title>ticktrace</title>",
    element("style", 'id="style"', style),
    "<body><noscript>This page needs JavaScript.</noscript>",
    ...Object.entries(embedded).map(([id, text]) =>
      element("script", `id="${id}" type="text/plain"`, text),
    ),
    element("script", 'id="code"', code),
    "",
  ].join("\n");
}
