/**
 * @param {Uint8Array<ArrayBuffer>} packed gzipped bytes
 * @param {string} type
 */
export function unpacked(packed, type = "application/octet-stream") {
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}
