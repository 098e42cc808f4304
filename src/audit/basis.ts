import type { Rule } from "./rule";

type Basis = Rule["basis"];

export const CONVENTION: Basis = { kind: "convention", source: null };
/** For a fault that needs no source, such as a broken link. */
export const DEFECT: Basis = { kind: "standard", source: null };

export const standard = (source: string): Basis => ({ kind: "standard", source });
export const googleAt = (source: string): Basis => ({ kind: "google", source });
/** A page of Google Search Central. */
export const google = (path: string): Basis => googleAt(`https://developers.google.com/search/docs/${path}`);
export const htmlStandard = (path: string): Basis => standard(`https://html.spec.whatwg.org/multipage/${path}`);
export const wcag = (criterion: string): Basis => standard(`https://www.w3.org/TR/WCAG22/#${criterion}`);
