/** A Content-Type's media type, in lower case and without parameters. It is empty where there is no header. */
export const mediaTypeOf = (contentType: string | null | undefined): string =>
  (contentType ?? "").split(/[;,]/, 1)[0]!.trim().toLowerCase();

/** As in a browser, a response whose type says nothing may be HTML too. Its body then decides. */
export const mayBeHtml = (mediaType: string): boolean =>
  mediaType === "text/html" ||
  mediaType === "application/xhtml+xml" ||
  !mediaType.includes("/") ||
  /unknown|\*/.test(mediaType);
