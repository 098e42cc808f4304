import type { JSX } from "preact";
import { labelOf } from "../../core/labels";
import { Field } from "../../parts/form";

/** For a file of the live site's URLs, when the crawl is of a copy. */
export const HostField = ({ onChange }: { onChange?(host: string): void }): JSX.Element => (
  <Field label={labelOf("host")} hint="If this crawl is of a staging copy, the host that your file's URLs have">
    {(ties) => (
      <input
        {...ties}
        name="host"
        placeholder="www.example.com"
        spellcheck={false}
        autocapitalize="off"
        onInput={({ currentTarget }) => onChange?.(currentTarget.value.trim())}
      />
    )}
  </Field>
);
