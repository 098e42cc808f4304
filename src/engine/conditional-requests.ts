/** The headers that ask whether a page has changed since it had these. */
export function validators({ etag, date, "last-modified": modified }: Record<string, string>): Record<string, string> {
  // A date from the second of the fetch could hide a change made later in that second. So could nginx's ETag, which is
  // made from that date.
  if (modified && date && Date.parse(date) - Date.parse(modified) < 1000) {
    return etag && !/^(W\/)?"[\da-f]{8}-[\da-f]+"$/.test(etag) ? { "if-none-match": etag } : {};
  }
  return { ...(etag && { "if-none-match": etag }), ...(modified && { "if-modified-since": modified }) };
}

/** The stored headers as a 304 updates them. Null if the 304 lacks a directive that the page had, which may be gone. */
export function refreshedHeaders(
  stored: Record<string, string>,
  fresh: Record<string, string>,
): Record<string, string> | null {
  if (["x-robots-tag", "link", "refresh"].some((name) => name in stored && !(name in fresh))) return null;
  const updates = Object.entries(fresh).filter(
    ([name]) => !/^(content-(length|encoding|type)|transfer-encoding)$/.test(name),
  );
  return { ...stored, ...Object.fromEntries(updates) };
}
