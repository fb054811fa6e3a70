/** What a page carries inside itself: gzipped and in base64, so that no content can be markup. */

export function isEmbedded(id: string): boolean {
  return document.getElementById(id) !== null;
}

export function elementText(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

export function bytesOfBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export async function embeddedBytes(id: string): Promise<ArrayBuffer> {
  const packed = new Blob([bytesOfBase64(elementText(id))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export async function embeddedText(id: string): Promise<string> {
  return new TextDecoder().decode(await embeddedBytes(id));
}

/** The other way: text, ready to be embedded. */
export async function pack(text: string): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  let binary = "";
  for (let i = 0; i < bytes.length; i += 0x4000)
    binary += String.fromCharCode(...bytes.subarray(i, i + 0x4000));
  return btoa(binary);
}
