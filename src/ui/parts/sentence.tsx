import type { JSX } from "preact";
import { withQuery } from "../core/api";
import { labelOf, optionsNamedIn, withLabels } from "../core/labels";
import { useOptionSchemas } from "../core/option-schemas";
import { token } from "../core/storage";
import { inWords } from "../core/wording";

export const SignInLink = (): JSX.Element => (
  <a href={withQuery("/sign-in", { from: location.pathname + location.search })}>Sign in</a>
);

export const SignInToSet = ({ options }: { options: string[] }): JSX.Element => (
  <>
    <SignInLink /> to set {inWords(options.map((name) => `“${labelOf(name)}”`))}.
  </>
);

/** One of the API's sentences, in the form's words. If its advice takes a token that the user lacks, it says so. */
export function Sentence({ text }: { text: string }): JSX.Element {
  const named = token.value ? [] : optionsNamedIn(text);
  const schemas = useOptionSchemas(named.length > 0).data;
  const locked = named.filter((name) => schemas?.[name]?.needsToken);
  const isAboutTokens = !token.value && /(without|needs) a token/.test(text);
  return (
    <>
      {withLabels(text)} {locked.length > 0 ? <SignInToSet options={locked} /> : isAboutTokens && <SignInLink />}
    </>
  );
}
