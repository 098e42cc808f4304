import type { JSX } from "preact";
import { credentialNames, describeCredentials } from "../../../model/credentials";
import type { Repeat } from "../../../model/repeat";
import { counted } from "../../../model/wording";
import { type Loaded, useApi } from "../../core/load";
import type { OptionSchemas } from "../../core/option-schemas";
import { inWords } from "../../core/wording";
import { Check } from "../../parts/form";
import { Note } from "../../parts/note";
import { otherAdvice } from "./begin";
import { OptionField } from "./option-fields";
import { hasLogin, type Options } from "./option-values";

export const useRepeat = (id: string | undefined): Loaded<Repeat> =>
  useApi("GET /api/crawls/:id/options", id ? { id } : null);

export const credentialsOf = (repeat: Repeat | undefined): string[] =>
  repeat?.credentials ? describeCredentials(repeat.credentials) : [];

/** A field for each kind of credentials that a crawl had, or for all kinds where it kept no record of them. */
export function CredentialFields({ repeat, schemas }: { repeat: Repeat; schemas: OptionSchemas }): JSX.Element {
  const had = repeat.credentials;
  const kinds = {
    auth: !had || had.auth,
    headers: !had || had.headers.length > 0,
    cookies: !had || had.cookies.length > 0,
    proxy: had?.proxy,
  };
  return (
    <>
      {Object.entries(kinds).map(
        ([name, isAsked]) =>
          isAsked && <OptionField key={name} name={name} schema={schemas[name]!} value={undefined} />,
      )}
    </>
  );
}

/** The options to unfold, because they have to be typed again. */
export const missingOptions = (repeat: Repeat | undefined): string[] => (credentialsOf(repeat).length ? ["auth"] : []);

/** The earlier crawl was of a list that it did not keep. */
export const lacksList = (repeat: Repeat | undefined): boolean =>
  repeat?.options.mode === "list" && !repeat.credentials;

/** What a form that repeats a crawl takes from it, and what has to be typed again. */
export function RepeatFields({ repeat }: { repeat: Repeat }): JSX.Element {
  const [listed, credentials] = [repeat.options.urls?.length ?? 0, credentialsOf(repeat)];
  return (
    <Note tone={credentials.length || lacksList(repeat) ? "medium" : "info"}>
      <div class="stack tight">
        <p>
          The earlier crawl's options are filled in.{" "}
          {credentials.length > 0 &&
            `A crawl forgets its credentials, so type ${inWords(credentials)} again under “Requests”.`}
          {!repeat.credentials && "If it had credentials or a list of URLs, give them again."}
        </p>
        {listed > 0 && (
          <Check
            isOn
            name="sameList"
            label={`Use its list of ${counted(listed, "URL")}`}
            hint="A new list replaces it"
          />
        )}
        {credentials.length > 0 && <Check name="withoutCredentials" label="Go on without its credentials" />}
      </div>
    </Note>
  );
}

/** The list to crawl: a new one, or else the earlier crawl's. */
export const listFor = (repeat: Repeat | undefined, data: FormData, typed: string[]): string[] =>
  typed.length || !data.has("sameList") ? typed : (repeat?.options.urls ?? []);

/** Throws unless the form has what the earlier crawl had, since without it the same options give another result. */
export async function checkRepeat(repeat: Repeat, data: FormData, options: Options, urls: string[]): Promise<void> {
  const hadList = lacksList(repeat) || Boolean(repeat.options.urls?.length);
  if (hadList && options.mode === "list" && !urls.length)
    throw new Error("The earlier crawl was of a list. Give one under “List”, or choose another way to find pages.");
  // With no record of the credentials, only the site can say whether it wants some.
  if (!repeat.credentials && !urls.length) await otherAdvice(options);
  const typed = credentialNames({ ...options, ...(hasLogin(options) && { auth: "" }) });
  const given = describeCredentials(typed).map((phrase) => phrase.toLowerCase());
  const missing = credentialsOf(repeat).filter((phrase) => !given.includes(phrase.toLowerCase()));
  if (missing.length && !data.has("withoutCredentials"))
    throw new Error(`Type ${inWords(missing)} under “Requests”, or tick “Go on without its credentials”.`);
}
